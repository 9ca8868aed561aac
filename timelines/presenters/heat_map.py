"""Topics against time. It counts posts, and never adds topics up into a score."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from ml.analysis.topics import ALERTING, GROUPS, Status
from timelines.course import Moment
from timelines.coverage import Coverage
from timelines.presenters.intervals import Interval, divide
from timelines.record import CareRecord

MOST_COLUMNS = 16
SHADES = (1, 2, 4)  # The most posts that each shade but the darkest stands for.


@dataclass(frozen=True)
class Column:
    interval: Interval
    blank: str  # what an empty cell means here

    @cached_property
    def style(self) -> str:
        return self.blank.replace(" ", "-")


@dataclass(frozen=True)
class Cell:
    column: Column
    affirmed: int  # posts; those whose status is unclear count too
    denied: int
    elsewhere: int  # in the past, or someone else's

    @property
    def shade(self) -> int:
        return self.affirmed and bisect_left(SHADES, self.affirmed) + 1

    @property
    def description(self) -> str:
        counts = {"affirmed": self.affirmed, "denied": self.denied, "past or other": self.elsewhere}
        return ", ".join(f"{count} {name}" for name, count in counts.items() if count)


@dataclass(frozen=True)
class Row:
    topic: str
    name: str
    cells: list[Cell]


@dataclass(frozen=True)
class Group:
    name: str
    rows: list[Row]
    not_found: list[str]


@dataclass(frozen=True)
class HeatMap:
    columns: list[Column]
    groups: list[Group]


def heat_map(record: CareRecord, moments: Sequence[Moment], first: date, last: date) -> HeatMap:
    intervals = divide(first, last, MOST_COLUMNS, moments)
    columns = [Column(interval, _blank(interval, record.coverage)) for interval in intervals]
    column_of = {m.post_id: n for n, interval in enumerate(intervals) for m in interval.moments}
    posts: dict[tuple[str, int], dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
    findings = record.findings.filter(post__day__range=(first, last))
    for post_id, topic, status in findings.values_list("post", "topic", "status"):
        if post_id in column_of:  # An import may have ended since the moments were read.
            posts[topic, column_of[post_id]][status].add(post_id)
    found = {topic for topic, _ in posts}

    def row(topic: str, name: str) -> Row:
        return Row(
            topic, name, [_cell(column, posts[topic, n]) for n, column in enumerate(columns)]
        )

    groups = [
        Group(
            group,
            rows=[row(topic, name) for topic, name in topics.items() if topic in found],
            not_found=[name for topic, name in topics.items() if topic not in found],
        )
        for group, topics in GROUPS.items()
    ]
    return HeatMap(columns, groups)


def _cell(column: Column, posts: dict[str, set[int]]) -> Cell:
    def count(*statuses: Status) -> int:
        return len({post for status in statuses for post in posts.get(status, ())})

    return Cell(column, count(*ALERTING), count(Status.DENIED), count(Status.PAST, Status.OTHER))


def _blank(interval: Interval, coverage: Coverage) -> str:
    if any(moment.mood is not None for moment in interval.moments):
        return "nothing found"
    if interval.moments:
        return "not analysed"
    return "not imported" if coverage.unknown(interval.first, interval.last) else "no posts"
