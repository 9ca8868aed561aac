from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from summaries.management.benchmarks import BENCHMARKS, Benchmarks
from timelines.management.file_command import FileCommand, import_options, read_files


class Command(FileCommand):
    help = "Time each stage on a file of posts, beside its yardstick. Use a quiet machine."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--only", nargs="+", choices=BENCHMARKS, default=list(BENCHMARKS))
        super().add_arguments(parser)

    def handle(self, *args: Any, file: Path, only: list[str], **given: Any) -> None:
        options = import_options(given)
        [export] = read_files([file], options)
        benchmarks = Benchmarks(export, options)
        for name in only:
            timings = BENCHMARKS[name](benchmarks)
            first = next(iter(timings.values()))
            self.say(f"{name}:")
            for who, seconds in timings.items():
                self.say(f"  {who:<20}{seconds:8.2f} s{seconds / first:8.1f}x")
