from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from ml.analysis.topics import SAFETY_TOPICS, TOPICS
from ml.summarise.summary import AnalysedPost
from ml.temporal.events import Event
from ml.temporal.times import TimeExpression, describe_range
from ml.timeline import Span
from ml.wording import day_in_words
from timelines.file_analysis import analyse_exports
from timelines.installed_models import installed_models
from timelines.management.file_command import FileCommand, import_options, progress_bar, read_files
from timelines.presenters.mood_plot import mood_in_words


class Command(FileCommand):
    help = "Find mood, changes, symptoms, safety statements, dates and events in files of posts."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", type=Path, nargs="+", metavar="file")
        parser.add_argument("--json", action="store_true", help="print one line for each file")
        super().add_arguments(parser)

    def handle(self, *args: Any, files: list[Path], json: bool, **given: Any) -> None:
        options = import_options(given)
        exports = read_files(files, options)
        with progress_bar("Reading posts") as progress:
            results = list(analyse_exports(exports, options, progress))
        for path, result in zip(files, results, strict=True):
            if json:
                posts = list(map(_post_json, result.posts, result.times))
                self.say_json({"posts": posts, "events": list(map(_event_json, result.events))})
                continue
            self.say(f"{path}\n")
            for post in result.posts:
                self._describe(post)
            self.say("\nEvents" if result.events else "\nNo events were found.")
            for event in result.events:
                name = installed_models().event_name(event.type)
                self.say(f"  {name}, {describe_range(event.earliest, event.latest)}")

    def _describe(self, post: AnalysedPost) -> None:
        mood = "not in English" if post.mood is None else f"mood {mood_in_words(post.mood)}"
        change = f", {post.change.name.lower()}" if post.change else ""
        self.say(f"{day_in_words(post.day)}: {mood}{change}")
        for finding in post.findings:
            self.say(
                f"  {TOPICS[finding.topic]} ({finding.status}): “{finding.span.of(post.text)}”"
            )


def _post_json(post: AnalysedPost, times: list[TimeExpression]) -> dict[str, Any]:
    def span(found: Span | TimeExpression) -> dict[str, int]:
        return {"start": found.start, "end": found.end}

    findings = [
        {
            **span(found.span),
            "item": found.topic,
            "score": round(found.score, 3),
            "status": found.status,
        }
        for found in post.findings
    ]
    return {
        "id": post.id,
        "english": post.mood is not None,
        "mood": round(post.mood or 0.0, 3),
        "switch": post.change.switch,
        "escalation": post.change.escalation,
        "direction": post.change.direction,
        "key_phrases": [span(phrase) for phrase in post.key_phrases],
        "safety": [finding for finding in findings if finding["item"] in SAFETY_TOPICS],
        "symptoms": findings,
        "times": [
            {**span(time), "kind": time.kind, "earliest": time.earliest, "latest": time.latest}
            for time in times
        ],
    }


def _event_json(event: Event) -> dict[str, Any]:
    return {
        "type": event.type,
        "earliest": event.earliest,
        "latest": event.latest,
        "posts": list(dict.fromkeys(post for post, _ in event.evidence)),
        "evidence": [{"post": post, **asdict(span)} for post, span in event.evidence],
        "alternatives": [{"earliest": first, "latest": last} for first, last in event.alternatives],
    }
