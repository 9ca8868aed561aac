"""Holidays that follow the moon, to within a day or so of the dates proclaimed."""

from dataclasses import dataclass
from datetime import date
from math import ceil, radians, sin

from ml.temporal.times.cycles import REACH, Annual
from ml.temporal.times.periods import Period

_LUNATION = 29.530588861
# The mean new moon of 6 January 2000, as an ordinal day at UTC+8, where the Chinese day is set.
_FIRST_NEW_MOON = date(2000, 1, 6).toordinal() + 0.93
_HIJRI_YEAR = 12 * _LUNATION
_MUHARRAM_1421 = 3  # The lunation that began that Islamic year, in April 2000.


def _new_moon(lunation: int) -> int:
    """Its ordinal day, corrected for the eccentric orbits of the moon and the earth."""
    moon, sun = radians(201.56 + 385.816935 * lunation), radians(2.55 + 29.105357 * lunation)
    return int(_FIRST_NEW_MOON + _LUNATION * lunation - 0.407 * sin(moon) + 0.172 * sin(sun))


@dataclass(frozen=True)
class NewMoonFrom(Annual):
    """The first new moon on or after a date."""

    month: int
    day: int

    def in_year(self, year: int) -> Period:
        earliest = date(year, self.month, self.day).toordinal()
        lunation = int((earliest - _FIRST_NEW_MOON) // _LUNATION)
        moons = map(_new_moon, range(lunation, lunation + 3))
        return Period.around(date.fromordinal(next(day for day in moons if day >= earliest)))


@dataclass(frozen=True)
class Islamic(Annual):
    """A day of the Islamic calendar, whose months begin the day after the new moon."""

    month: int
    day: int
    days: int = 1

    def in_year(self, year: int) -> Period:
        return self._turn(self._first_turn_from(date(year, 1, 1)))

    def occurrences(self, near: date) -> list[Period]:
        # The year is short, so a holiday can come twice in one of ours.
        turn = self._first_turn_from(near)
        return [self._turn(turn + step) for step in range(-REACH, REACH + 1)]

    def _first_turn_from(self, day: date) -> int:
        return ceil((day - self._turn(0).first).days / _HIJRI_YEAR)

    def _turn(self, turn: int) -> Period:
        new_moon = _new_moon(_MUHARRAM_1421 + 12 * turn + self.month - 1)
        return Period.of_days(date.fromordinal(new_moon + self.day), self.days)
