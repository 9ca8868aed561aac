from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from ml.benchmarks import BENCHMARKS
from ml.timeline import Post
from timelines.installed_models import installed_models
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
        posts = [
            Post(post.id, post.posted_at(options.timezone), post.text) for post in export.posts
        ]
        for name in only:
            result = BENCHMARKS[name](posts, installed_models())
            self.say(f"{name}: {result.yardstick_seconds / result.seconds:.1f}x")
            for who, seconds in [
                ("mhmonitor", result.seconds),
                (result.yardstick, result.yardstick_seconds),
            ]:
                self.say(
                    f"  {who:<20}{seconds:8.2f} s{result.sentences / seconds:10,.0f} sentences/s"
                )
