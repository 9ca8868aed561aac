from pathlib import Path
from textwrap import shorten
from typing import Any

from django.core.management import CommandParser

from ml.wording import counted, day_in_words, days_in_words
from timelines.management.file_command import FileCommand, import_options, read_file

POSTS_SHOWN = 5


class Command(FileCommand):
    help = "Show what would be imported from a file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--json", action="store_true")
        super().add_arguments(parser)

    def handle(self, *args: Any, file: Path, json: bool, **given: Any) -> None:
        options = import_options(given)
        export = read_file(file, options)
        posts = [(post.posted_at(options.timezone), post.text) for post in export.posts]
        if json:
            self.say_json(
                {
                    "format": export.format,
                    "posts": [{"posted_at": at, "text": text} for at, text in posts],
                    "skipped": [{"reason": why, "count": n} for why, n in export.skipped.items()],
                }
            )
            return
        days = days_in_words(posts[0][0].date(), posts[-1][0].date())
        self.say(f"{counted(len(posts), 'post')} ({export.format}), {days}")
        for reason, count in export.skipped.items():
            self.say(f"Skipped: {reason} ({count:,})")
        for at, text in posts[:POSTS_SHOWN]:
            self.say(f"{day_in_words(at.date()):>13}  {shorten(text, 84, placeholder='…')}")
