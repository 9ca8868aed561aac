"""Runs of days, lengths of time, and the arithmetic between them."""

from calendar import monthrange
from dataclasses import dataclass, replace
from datetime import date, timedelta
from enum import Enum
from typing import Literal

Precision = Literal["day", "week", "month", "season", "year"]

# Up to two weeks reads as "week", two months as "month", and half a year as "season".
_MOST_DAYS: dict[Precision, int] = {"day": 1, "week": 15, "month": 63, "season": 186}


class Unit(Enum):
    """A unit of time, valued at its mean length in days."""

    MINUTE = 1 / 1440
    HOUR = 1 / 24
    DAY = 1.0
    WEEK = 7.0
    MONTH = 30.4375
    YEAR = 365.25


@dataclass(frozen=True, slots=True)
class Length:
    """`count` units, give or take `slack` units. A negative count points to the past."""

    count: float
    unit: Unit
    slack: float = 0.5

    def __neg__(self) -> "Length":
        return replace(self, count=-self.count)

    @property
    def days(self) -> float:
        return self.count * self.unit.value

    @property
    def slack_days(self) -> int:
        return int(self.slack * self.unit.value)

    def exactly(self) -> "Length":
        return replace(self, slack=0)

    def after(self, day: date) -> date:
        """Whole months and years keep the day of the month; hours count from midday."""
        if self.unit not in (Unit.MONTH, Unit.YEAR):
            return day + timedelta(round(self.days))
        months = self.count * (12 if self.unit is Unit.YEAR else 1)
        whole = int(months)
        return add_months(day, whole) + timedelta(round((months - whole) * Unit.MONTH.value))


@dataclass(frozen=True, slots=True)
class Period:
    """The days from `first` to `last`, both included."""

    first: date
    last: date

    @classmethod
    def around(cls, day: date, slack_days: int = 0) -> "Period":
        return cls(day - timedelta(slack_days), day + timedelta(slack_days))

    @classmethod
    def of_days(cls, first: date, count: int) -> "Period":
        return cls(first, first + timedelta(count - 1))

    @classmethod
    def of_months(cls, year: int, month: int, count: int = 1) -> "Period":
        first = date(year, month, 1)
        return cls(first, add_months(first, count) - timedelta(1))

    @classmethod
    def containing(cls, day: date, unit: Unit) -> "Period":
        """The calendar day, week (from Monday), month or year in which `day` falls."""
        match unit:
            case Unit.YEAR:
                return cls.of_months(day.year, 1, 12)
            case Unit.MONTH:
                return cls.of_months(day.year, day.month)
            case Unit.WEEK:
                return cls.of_days(day - timedelta(day.weekday()), 7)
            case _:
                return cls(day, day)

    def __contains__(self, day: date) -> bool:
        return self.first <= day <= self.last

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1

    @property
    def middle(self) -> date:
        return self.first + (self.last - self.first) // 2

    @property
    def precision(self) -> Precision:
        return next((name for name, most in _MOST_DAYS.items() if self.days <= most), "year")

    def days_from(self, day: date) -> int:
        """The gap to the nearer end: negative if the period is over, and zero inside it."""
        return (min(max(day, self.first), self.last) - day).days

    def overlaps(self, other: "Period") -> bool:
        return self.first <= other.last and other.first <= self.last

    def portion(self, start: float, end: float) -> "Period":
        """The part between two fractions of the way through, never less than a day."""
        skipped = min(round(start * self.days), self.days - 1)
        count = max(round(end * self.days) - skipped, 1)
        return Period.of_days(self.first + timedelta(skipped), count)

    def shifted(self, length: Length) -> "Period":
        """Move by `length`, and widen by its slack as far as that keeps its direction."""
        slack = timedelta(min(length.slack_days, int(abs(length.days))))
        return Period(length.after(self.first) - slack, length.after(self.last) + slack)


def add_months(day: date, count: int) -> date:
    """The same day of another month, or that month's last day if it is too short."""
    year, month = divmod(day.year * 12 + day.month - 1 + count, 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))
