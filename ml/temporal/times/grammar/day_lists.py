"""Days that share a month: "19-20 Oct", "May 2, 9 and 16", "the 4th, 6th and 8th"."""

from itertools import pairwise
from typing import NamedTuple

from ml.temporal.times.cycles import MonthDay, Monthly
from ml.temporal.times.grammar.homonyms import AFTER_A_DAY, ends_in_a_verb
from ml.temporal.times.grammar.registry import rule
from ml.temporal.times.lexicon import TIME_PREPOSITIONS
from ml.temporal.times.meanings import Meaning, Recurring, Series, Within, Years
from ml.temporal.times.patterns import Place

_MOST_DAYS = 12


class _LaterDay(NamedTuple):
    day: int
    joiner: int


@rule("later_day", "<_joiner> <day>", ",|,_and|+|~|/ <day>")
def later_day(day: int, at: Place) -> _LaterDay:
    return _LaterDay(day, joiner=at.parts["day"].start - 1)


def _lists(template: str) -> list[str]:
    """The pattern for each length of list, since the language has no repetition."""
    slots = ["<first:day>", *(f"<day{index}:later_day>" for index in range(1, _MOST_DAYS))]
    return [template.format(" ".join(slots[:count])) for count in range(2, _MOST_DAYS + 1)]


def _days(first: int, later: dict[str, _LaterDay]) -> list[int]:
    """The days, or none unless they ascend as those of one month do."""
    days = [first, *(item.day for item in later.values())]
    return days if all(a < b for a, b in pairwise(days)) else []


def _series(members: list[Meaning], later: dict[str, _LaterDay]) -> Meaning | None:
    joiners = tuple(item.joiner for item in later.values())
    return Series(tuple(members), joiners) if members else None


@rule("time", *_lists("{} of? <month>"), *_lists("{} of? <month> ,? <year>"))
def days_then_month(
    first: int, month: int, at: Place, year: int | None = None, **later: _LaterDay
) -> Meaning | None:
    days = [] if ends_in_a_verb(at) else [MonthDay(month, day) for day in _days(first, later)]
    return _series([Recurring(d) if year is None else Within(d, Years(year)) for d in days], later)


@rule("time", *_lists("<month> {}"), *_lists("<month> {} ,? <year>"))
def month_then_days(
    first: int, month: int, at: Place, year: int | None = None, **later: _LaterDay
) -> Meaning | None:
    """Declines "on May 2, 9 people came", where the last figure counts something."""
    is_a_count = at.last_key == "INTEGER" and year is None and at.after() not in AFTER_A_DAY
    if is_a_count and len(later) < 3 and at.tokens.key(at.end - 2) in (",", "and"):
        return None
    return days_then_month(first, month, at, year, **later)


@rule("time", *_lists("{}"))
def days_of_no_named_month(first: int, at: Place, **later: _LaterDay) -> Meaning | None:
    """Matches "on the 4th, 6th and 8th", but not "came 4th and 6th"."""
    introduced = at.before() in TIME_PREPOSITIONS and at.before() != "in"
    introduced |= at.opens_sentence and first > 3  # "1st and 2nd" are places.
    if not introduced or at.last_key != "ORDINAL" or at.after() not in AFTER_A_DAY:
        return None
    return _series([Recurring(Monthly(day)) for day in _days(first, later)], later)


@rule("date", "<month> PAIR", "PAIR <month>")
def two_days_with_a_slash(month: int, at: Place) -> Meaning | None:
    """Matches "Dec 19/20", which is one token and so one expression."""
    first, last = map(int, (at.text if at.key == "PAIR" else at.last_text).split("/"))
    is_two_days = last == first + 1 <= 31 and not ends_in_a_verb(at)
    return Recurring(MonthDay(month, first, days=2)) if is_two_days else None
