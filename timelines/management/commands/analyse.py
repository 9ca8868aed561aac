from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from ml.analysis.topics import SAFETY_TOPICS, TOPICS
from ml.summarise.summary import AnalysedPost
from ml.temporal.times import TimeExpression, find_times
from ml.timeline import Span
from ml.wording import day_in_words
from timelines.file_analysis import analyse_exports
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
        order = options.date_order or "mdy"
        with progress_bar("Reading posts") as progress:
            timelines = list(analyse_exports(exports, options, progress))
        for path, export, posts in zip(files, exports, timelines, strict=True):
            times = [
                find_times(p.text, p.day, birth_date=export.birth_date, date_order=order)
                for p in posts
            ]
            if json:
                self.say_json({"posts": list(map(_post_json, posts, times)), "events": []})
            else:
                self.say(f"{path}\n")
                for post in posts:
                    self._describe(post)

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
