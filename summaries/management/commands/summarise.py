from collections.abc import Collection, Sequence
from dataclasses import asdict
from datetime import date
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from ml.analysis.gaps import find_gaps
from ml.analysis.results import Finding
from ml.analysis.topics import PHYSICAL_WARNING, SAFETY_TOPICS
from ml.summarise.summary import SECTIONS, AnalysedPost, Origin, Sentence, Summary
from ml.summarise.systems import DEFAULT, SYSTEMS, Summariser, Variant
from ml.timeline import Period
from ml.wording import counted, day_in_words, days_in_words
from summaries.management.research import add_examples_option, read_examples, saved_checkpoints
from timelines.file_analysis import analyse_exports
from timelines.installed_models import installed_models
from timelines.management.file_command import FileCommand, import_options, progress_bar, read_files

MOST_SILENCES = 3


class Command(FileCommand):
    help = "Write the two-layer summary of each file of posts."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", type=Path, nargs="+", metavar="file")
        parser.add_argument("--json", action="store_true", help="print one line for each file")
        parser.add_argument("--system", choices=SYSTEMS, default=DEFAULT)
        parser.add_argument("--no-key-phrases", action="store_true", help="an ablation")
        parser.add_argument("--no-clinical-prompts", action="store_true", help="an ablation")
        add_examples_option(parser)
        parser.add_argument("--from", dest="first", type=date.fromisoformat, metavar="YYYY-MM-DD")
        parser.add_argument("--to", dest="last", type=date.fromisoformat, metavar="YYYY-MM-DD")
        super().add_arguments(parser)

    def handle(self, *args: Any, files: list[Path], json: bool, **given: Any) -> None:
        period = Period(given["first"], given["last"])
        if period.first and period.first not in period:
            raise CommandError("--from is later than --to.")
        options, models = import_options(given), installed_models()
        variant = Variant(
            given["system"], not given["no_key_phrases"], not given["no_clinical_prompts"]
        )
        checkpoints, examples = saved_checkpoints(), read_examples(given["examples"], options)
        variant.require(checkpoints)
        for path, export in zip(files, read_files(files, options), strict=True):
            started = models.working_clock()
            # Every post is read, since statements about safety are shown whatever the period.
            with progress_bar("Reading posts") as progress:
                [file] = analyse_exports([export], options, progress)
            posts, chosen = file.posts, [post for post in file.posts if post.day in period]
            analysed = models.working_clock()
            with progress_bar("Writing") as progress:
                summariser = Summariser(
                    chosen,
                    file.events,
                    models,
                    checkpoints,
                    examples,
                    latest=posts[-1].day in period,
                )
                summary = summariser.checked(variant, progress)
            summary.notes.extend(_silences(posts, period))
            if json:
                seconds = {"seconds": models.working_clock(), "analysis_seconds": analysed}
                timing = {name: round(clock - started, 2) for name, clock in seconds.items()}
                self.say_json(_summary_json(summary, posts) | timing)
            else:
                self.say(f"{path}: {counted(len(posts), 'post')}")
                self._describe(summary, posts)

    def _describe(self, summary: Summary, posts: Sequence[AnalysedPost]) -> None:
        for title, topics in [
            ("About suicide or self-harm", SAFETY_TOPICS),
            ("Physical warning signs", [PHYSICAL_WARNING]),
        ]:
            self.say(f"\n{title}")
            for post, finding in (statements := _statements(posts, topics)):
                self.say(
                    f"  {day_in_words(post.day)} ({finding.status}): “{finding.span.of(post.text)}”"
                )
            if not statements:
                self.say(f"  None found in {counted(len(posts), 'post')}.")
        parts = [(SECTIONS[key], sentences) for key, sentences in summary.sections.items()]
        for title, sentences in [*parts, ("The timeline in brief", summary.timeline)]:
            if sentences:
                self.say(f"\n{title}")
            for sentence in sentences:
                words = {Origin.QUOTED: "“{}”", Origin.GENERATED: "{} [generated]"}
                self.say(
                    f"  {', '.join(filter(None, [sentence.subject, sentence.when]))}: "
                    + words.get(sentence.origin, "{}").format(sentence.text)
                )
        self.say("\n".join(["", *summary.notes]))


def _silences(posts: Sequence[AnalysedPost], period: Period) -> list[str]:
    gaps = find_gaps([post.day for post in posts])
    within = [gap for gap in gaps if gap[0] in period or gap[1] in period]
    longest = sorted(sorted(within, key=lambda gap: gap[0] - gap[1])[:MOST_SILENCES])
    return [f"No posts {days_in_words(*gap)}." for gap in longest]


def _statements(
    posts: Sequence[AnalysedPost], topics: Collection[str]
) -> list[tuple[AnalysedPost, Finding]]:
    """A sentence is listed once for each status that it has."""
    distinct = {
        (post.id, finding.span, finding.status): (post, finding)
        for post in posts
        for finding in post.findings
        if finding.topic in topics
    }
    return list(distinct.values())


def _summary_json(summary: Summary, posts: Sequence[AnalysedPost]) -> dict[str, Any]:
    def statements(topics: Collection[str]) -> list[dict[str, Any]]:
        return [
            {
                "post": post.id,
                "start": found.span.start,
                "end": found.span.end,
                "status": found.status,
            }
            for post, found in _statements(posts, topics)
        ]

    return {
        "system": summary.system,
        "notes": summary.notes,
        "raw": asdict(summary.raw),
        "drafts": [draft["answer"] for draft in summary.drafts.values()],
        "withheld": summary.withheld,
        "safety": statements(SAFETY_TOPICS),
        "warnings": statements([PHYSICAL_WARNING]),
        "sections": [
            {"key": key, "sentences": [_sentence_json(sentence) for sentence in sentences]}
            for key, sentences in summary.sections.items()
        ],
        "timeline": [_sentence_json(sentence) for sentence in summary.timeline],
    }


def _sentence_json(sentence: Sentence) -> dict[str, Any]:
    return {
        "text": sentence.text,
        "subject": sentence.subject,
        "when": sentence.when,
        "recurrence": sentence.recurrence,
        "origin": sentence.origin,
        "evidence": [
            {"post": link.post.id, "start": link.span.start, "end": link.span.end}
            for link in sentence.evidence
        ],
    }
