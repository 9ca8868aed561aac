"""The plain data that every stage starts from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import TypeVar

Item = TypeVar("Item")
# Told (done, total) as a long piece of work advances.
Progress = Callable[[int, int], None]


def ignore_progress(done: int, total: int) -> None:
    """The `Progress` of a caller that shows none."""


def shares(items: Sequence[Item], count: int) -> list[Sequence[Item]]:
    """Divide into `count` runs of nearly equal length."""
    return [items[n * len(items) // count : (n + 1) * len(items) // count] for n in range(count)]


@dataclass(frozen=True, slots=True, order=True)
class Span:
    """A stretch of a post in code points, end exclusive."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


@dataclass(frozen=True, slots=True)
class Post:
    id: str
    posted_at: datetime  # in the writer's time zone
    text: str

    @property
    def day(self) -> date:
        return self.posted_at.date()


@dataclass(frozen=True, slots=True)
class Period:
    """Days from `first` to `last`, both included. None leaves that end open."""

    first: date | None = None
    last: date | None = None

    def __contains__(self, day: date) -> bool:
        return (self.first or day) <= day <= (self.last or day)
