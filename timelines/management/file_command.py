"""What the commands that work on files share. They need no database and store no text."""

import json
import re
import zoneinfo
from argparse import ArgumentTypeError
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser
from rich import progress
from rich.console import Console

from ml.errors import ExplainedError
from ml.timeline import Post, Progress
from timelines.importers import BadFileError, Export, Options, read_export

# A post must not be able to move the cursor or retitle the terminal.
CONTROL_CHARACTER = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


class FileCommand(BaseCommand):
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--author", help="whose words, in a file with several writers")
        parser.add_argument("--timezone", type=_zone, default="UTC", help="for times without one")
        parser.add_argument("--date-order", choices=["dmy", "mdy"], help="of dates such as 3/4/25")

    def say(self, text: str = "") -> None:
        self.stdout.write(CONTROL_CHARACTER.sub(" ", text) + "\n")

    def say_json(self, value: object) -> None:
        self.stdout.write(json.dumps(value, default=lambda day: day.isoformat()))


def import_options(options: dict[str, Any]) -> Options:
    return Options(options["timezone"], options["date_order"], options["author"])


def read_file(path: Path, options: Options) -> Export:
    with explaining(path), path.open("rb") as file:
        return read_export(file, options)


def read_files(paths: Sequence[Path], options: Options) -> list[Export]:
    """All are read first, so that a bad one stops the command before it prints any result."""
    exports = [read_file(path, options) for path in paths]
    for path, export in zip(paths, exports, strict=True):
        for reason, count in export.skipped.items():
            Console(stderr=True).out(f"{path}: skipped {count:,} ({reason})", highlight=False)
    return exports


def plain_posts(export: Export, options: Options) -> list[Post]:
    return [Post(post.id, post.posted_at(options.timezone), post.text) for post in export.posts]


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    """Name the file in whatever goes wrong with it."""
    try:
        yield
    except OSError as error:
        raise BadFileError(f"{error.filename or path}: {error.strerror or error}.") from None
    except ExplainedError as error:
        raise BadFileError(f"{path}: {error}") from None


@contextmanager
def progress_bar(title: str) -> Iterator[Progress]:
    console = Console(stderr=True)
    options = {"transient": True, "redirect_stdout": False, "disable": not console.is_terminal}
    with progress.Progress(console=console, **options) as bars:  # type: ignore[arg-type]
        bar = bars.add_task(title, total=None)
        yield lambda done, total: bars.update(bar, completed=done, total=total)


def whole_number(least: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.isdecimal() or int(text) < least:
            raise ArgumentTypeError(f"expected a whole number from {least}")
        return int(text)

    return parse


def _zone(name: str) -> zoneinfo.ZoneInfo:
    try:
        return zoneinfo.ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ArgumentTypeError(f"{name!r} is not a time zone such as Europe/London") from None
