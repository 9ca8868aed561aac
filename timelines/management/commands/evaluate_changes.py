from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from ml.analysis.changes import Change
from ml.metrics import changes
from timelines.file_analysis import analyse_exports
from timelines.importers import BadFileError, Export
from timelines.management.file_command import (
    FileCommand,
    import_options,
    progress_bar,
    read_files,
    whole_number,
)


class Command(FileCommand):
    help = "Score the detected Moments of Change against each file's own labels."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", type=Path, nargs="+", metavar="file")
        parser.add_argument("--window", type=whole_number(0), default=1, help="in posts")
        parser.add_argument("--json", action="store_true")
        super().add_arguments(parser)

    def handle(self, *args: Any, files: list[Path], window: int, json: bool, **given: Any) -> None:
        options = import_options(given)
        exports = read_files(files, options)
        for path, export in zip(files, exports, strict=True):
            if all(post.switch is None and post.escalation is None for post in export.posts):
                raise BadFileError(f'{path}: No post is labelled with "switch" or "escalation".')
        with progress_bar("Reading posts") as progress:
            detected = analyse_exports(list(map(_unlabelled, exports)), options, progress)
            timelines = [
                (
                    [Change(bool(post.switch), bool(post.escalation)) for post in export.posts],
                    [post.change for post in file.posts],
                )
                for export, file in zip(exports, detected, strict=True)
            ]
        scores = {
            "post_level": changes.post_level(timelines),
            "windowed": changes.windowed(timelines, window),
            "coverage": changes.coverage(timelines),
        }
        if json:
            self.say_json(
                {m: {k: v and asdict(v) for k, v in by.items()} for m, by in scores.items()}
            )
            return
        self.say(f"{'':<24}{'precision':>10}{'recall':>8}{'F1':>6}")
        for measure, by_class in scores.items():
            for name, score in by_class.items():
                if score:
                    self.say(
                        f"{measure:<12}{name:<12}{score.precision:10.2f}{score.recall:8.2f}{score.f1:6.2f}"
                    )


def _unlabelled(export: Export) -> Export:
    """A given label would outrank the detector that is being scored."""
    return replace(export, posts=[replace(p, switch=None, escalation=None) for p in export.posts])
