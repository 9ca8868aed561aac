"""What every reader returns."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, time, tzinfo
from typing import Any, Literal

from ml.errors import ExplainedError
from ml.temporal.times import DateOrder
from ml.timeline import Span

MOST_POSTS = 500_000
LONGEST_POST = 100_000  # code points
LONGEST_ID = 200
YEARS = range(1800, 2200)
# PostgreSQL can store neither. Each is replaced by one character, so that offsets hold.
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


class BadFileError(ExplainedError):
    """The file cannot be read as it is, or not without an answer from the person importing it."""


@dataclass(frozen=True)
class Options:
    timezone: tzinfo = UTC  # for times without one
    date_order: DateOrder | None = None
    author: str | None = None


@dataclass(frozen=True, slots=True)
class ImportedPost:
    id: str
    written: datetime | date  # as in the file: perhaps without a zone, or without a time
    text: str
    switch: bool | None = None
    escalation: bool | None = None
    key_phrases: tuple[Span, ...] = ()

    @property
    def precision(self) -> Literal["instant", "clock", "day"]:
        if not isinstance(self.written, datetime):
            return "day"
        return "instant" if self.written.tzinfo else "clock"

    def posted_at(self, zone: tzinfo) -> datetime:
        """The moment in the writer's zone. A date alone is placed at its start."""
        if not isinstance(self.written, datetime):
            return datetime.combine(self.written, time(), zone)
        if self.written.tzinfo is None:
            return self.written.replace(tzinfo=zone)
        return self.written.astimezone(zone)


@dataclass
class Export:
    format: str
    birth_date: date | None = None
    posts: list[ImportedPost] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    gold: Any = None  # as the file has it, for `read_gold`

    def add(self, post: ImportedPost) -> None:
        """Keep the post, or count why not."""
        if not post.text.strip():
            self.skipped["no text"] += 1
        elif len(post.text) > LONGEST_POST:
            self.skipped[f"longer than {LONGEST_POST:,} characters"] += 1
        elif post.written.year not in YEARS:
            self.skipped["unreadable date"] += 1
        elif len(self.posts) == MOST_POSTS:
            raise BadFileError(f"The file holds more than {MOST_POSTS:,} posts. Split it.")
        elif UNSTORABLE.search(post.text + post.id):
            text, name = (UNSTORABLE.sub("\ufffd", part) for part in (post.text, post.id))
            self.posts.append(replace(post, text=text, id=name))
        else:
            self.posts.append(post)
