"""Times that come round again: weekdays, days of the month, months, seasons and holidays."""

from abc import ABC, abstractmethod
from calendar import monthrange
from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache

from dateutil.easter import easter

from ml.temporal.times.periods import Period, add_months

# Turns of a cycle listed on each side of a day: enough for "five summers ago" and 29 February.
REACH = 6
_TURNS = range(-REACH, REACH + 1)


class Cycle(ABC):
    @abstractmethod
    def occurrences(self, near: date) -> list[Period]:
        """Those within `REACH` turns of `near`, in order."""


@dataclass(frozen=True)
class Weekly(Cycle):
    """A weekday, with Monday as 0, or `days` days starting on one."""

    weekday: int
    days: int = 1

    def occurrences(self, near: date) -> list[Period]:
        first = near + timedelta(self.weekday - near.weekday())
        return [Period.of_days(first + timedelta(weeks=turn), self.days) for turn in _TURNS]


@dataclass(frozen=True)
class Monthly(Cycle):
    day: int

    def occurrences(self, near: date) -> list[Period]:
        days = (add_months(date(near.year, 1, self.day), near.month - 1 + turn) for turn in _TURNS)
        return [Period(day, day) for day in days if day.day == self.day]


class Annual(Cycle):
    @abstractmethod
    def in_year(self, year: int) -> Period | None: ...

    def occurrences(self, near: date) -> list[Period]:
        return list(_around_year(self, near.year))


@lru_cache(maxsize=1024)
def _around_year(cycle: Annual, year: int) -> tuple[Period, ...]:
    return tuple(period for turn in _TURNS if (period := cycle.in_year(year + turn)))


@dataclass(frozen=True)
class Months(Annual):
    """A month, or `count` of them in a row: a season, a quarter or a term."""

    first: int
    count: int = 1

    def in_year(self, year: int) -> Period:
        return Period.of_months(year, self.first, self.count)


@dataclass(frozen=True)
class MonthDay(Annual):
    month: int
    day: int
    days: int = 1

    def in_year(self, year: int) -> Period | None:
        if not (1 <= self.month <= 12 and 1 <= self.day <= monthrange(year, self.month)[1]):
            return None
        return Period.of_days(date(year, self.month, self.day), self.days)


@dataclass(frozen=True)
class WeekdayFrom(Annual):
    """The first such weekday on or after a date: a fourth Thursday is the first from the 22nd."""

    weekday: int
    month: int
    day: int

    def in_year(self, year: int) -> Period:
        earliest = date(year, self.month, self.day)
        return Period.around(earliest + timedelta((self.weekday - earliest.weekday()) % 7))


@dataclass(frozen=True)
class FromEaster(Annual):
    offset: int
    days: int = 1

    def in_year(self, year: int) -> Period:
        return Period.of_days(easter(year) + timedelta(self.offset), self.days)


WEEKEND = Weekly(5, days=2)
