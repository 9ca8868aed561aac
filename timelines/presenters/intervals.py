"""Divides a period into calendar intervals few enough to show."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import count, islice, pairwise, takewhile

from dateutil.relativedelta import relativedelta

from ml.wording import days_in_words
from timelines.course import Moment

STEPS = [
    *(relativedelta(days=days) for days in (1, 7, 14)),
    *(relativedelta(months=months) for months in (1, 3, 6)),
    *(relativedelta(years=years) for years in (1, 2, 5, 10, 50)),
]


@dataclass(frozen=True)
class Interval:
    first: date
    last: date
    label: str  # short enough to head a column
    moments: list[Moment] = field(default_factory=list)

    @property
    def name(self) -> str:
        return days_in_words(self.first, self.last)


def divide(first: date, last: date, most: int, moments: Sequence[Moment] = ()) -> list[Interval]:
    """At most `most` intervals that cover exactly these days, each with its posts."""
    for step in STEPS:
        starts = list(islice(takewhile(last.__ge__, _starts(first, step)), most + 1))
        if len(starts) <= most:
            break
    edges = [first, *starts[1:], last + timedelta(1)]
    intervals = [Interval(a, b - timedelta(1), _label(a, step)) for a, b in pairwise(edges)]
    for moment in moments:
        intervals[bisect_right(edges, moment.day) - 1].moments.append(moment)
    return intervals


def _starts(day: date, step: relativedelta) -> Iterator[date]:
    if step.years:
        origin = date(day.year - day.year % step.years, 1, 1)
    elif step.months:
        origin = date(day.year, day.month - (day.month - 1) % step.months, 1)
    else:
        origin = day - timedelta(day.weekday() if step.days > 1 else 0)
    return (origin + step * number for number in count())


def _label(day: date, step: relativedelta) -> str:
    return f"{day:%Y}" if step.years else f"{day:%b %Y}" if step.months else f"{day.day} {day:%b}"
