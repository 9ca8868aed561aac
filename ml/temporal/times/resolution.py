"""Turn a meaning into a period of the calendar."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from ml.temporal.times.cycles import Cycle, MonthDay, Weekly
from ml.temporal.times.expression import DateOrder
from ml.temporal.times.meanings import (
    Aforesaid,
    Age,
    Birthday,
    CalendarUnit,
    EitherOrder,
    Elapsed,
    Meaning,
    Portion,
    Recent,
    Recurring,
    SchoolYears,
    Shift,
    TimeOfDay,
    Within,
    Years,
)
from ml.temporal.times.periods import Length, Period, Unit, add_months
from ml.temporal.times.tense import Tense

# Where a verb does not settle the direction, a day on the unlikely side counts as this many.
_UNLIKELY_SIDE = 3
_SCHOOL_STARTS = 9


@dataclass(frozen=True, slots=True)
class Context:
    """All that a meaning leaves unsaid.

    `aforesaid` is the date mentioned just before. If `in_sequence`, the writer is telling of
    things in order, and a bare "May" is the first May from that date.
    """

    today: date
    birth_date: date | None
    date_order: DateOrder
    tense: Tense = Tense.UNKNOWN
    aforesaid: Period | None = None
    in_sequence: bool = False


def resolve(meaning: Meaning, context: Context) -> Period | None:
    """The period meant, or None if there is no such date or the context cannot supply it."""
    today = Period.around(context.today)
    match meaning:
        case Years():
            return _years(meaning, context.today.year)
        case CalendarUnit(unit, steps):
            return Period.containing(Length(steps, unit).after(context.today), unit)
        case Recurring(cycle, steps, tense):
            return _turn(cycle, steps, replace(context, tense=tense) if tense else context)
        case Within(cycle, container, index):
            period = resolve(container, context)
            return period and _turn_within(cycle, period, index)
        case Portion(whole, start, end):
            period = resolve(whole, context)
            return period and _portion(period, start, end, context)
        case Shift(length, origin):
            period = resolve(origin, context)
            return period and period.shifted(length)
        case Elapsed(length):
            return today.shifted(-length)
        case Recent(length):
            return Period((-length).after(context.today), context.today)
        case Aforesaid(unit):
            period = context.aforesaid
            return Period.containing(period.middle, unit) if period and unit else period
        case TimeOfDay():
            return today
        case EitherOrder(first, second):
            if context.date_order == "dmy":
                first, second = second, first
            return resolve(first, context) or resolve(second, context)
        case Age() | SchoolYears() | Birthday() if context.birth_date:
            return _from_birth(meaning, context.birth_date, context)
    return None


def _years(years: Years, this_year: int) -> Period | None:
    first = years.first
    if first < 100:
        latest = this_year + (10 if years.count == 1 else 0)
        first = latest - (latest - first) % 100
    if years.doubtful and not this_year - 100 <= first <= this_year + 10:
        return None
    return Period.of_months(first, 1, 12 * years.count)


def _turn(cycle: Cycle, steps: int | None, context: Context) -> Period | None:
    today = context.today
    if steps is None and (in_story := _turn_in_sequence(cycle, context)):
        return in_story
    turns = cycle.occurrences(today)
    if not steps:
        return _turn_by_tense(cycle, turns, context, said_this=steps == 0)
    if steps < 0:
        candidates = [turn for turn in reversed(turns) if turn.last < today]
    else:
        # Nobody calls tomorrow "next Friday".
        soonest = today + timedelta(1 if isinstance(cycle, Weekly) else 0)
        candidates = [turn for turn in turns if turn.first > soonest]
    return candidates[abs(steps) - 1] if abs(steps) <= len(candidates) else None


def _turn_in_sequence(cycle: Cycle, context: Context) -> Period | None:
    if not (context.in_sequence and context.aforesaid):
        return None
    since = context.aforesaid.first
    turn = next((turn for turn in cycle.occurrences(since) if turn.last >= since), None)
    if turn and context.tense.looks_back and turn.first > context.today:
        return None
    return turn


def _turn_by_tense(
    cycle: Cycle, turns: list[Period], context: Context, *, said_this: bool
) -> Period | None:
    today, tense = context.today, context.tense

    def remoteness(turn: Period) -> tuple[bool, int]:
        gap = turn.days_from(today)
        if tense.looks_back:
            # On a Monday, "I went on Monday" is last week's: today's would be "today".
            is_today = gap == 0 and isinstance(cycle, Weekly) and cycle.days == 1
            return gap > 0 or is_today, abs(gap)
        if tense is Tense.FUTURE:
            return gap < 0, abs(gap)
        unlikely = gap < 0 if said_this or tense is Tense.PRESENT else gap > 0
        return False, abs(gap) * (_UNLIKELY_SIDE if unlikely else 1)

    return min(turns, key=remoteness, default=None)


def _turn_within(cycle: Cycle, container: Period, index: int | None) -> Period | None:
    turns = cycle.occurrences(container.middle)
    if index is None:
        inside = (turn for turn in turns if turn.overlaps(container))
        return min(inside, key=lambda turn: abs(turn.middle - container.middle), default=None)
    turns = [turn for turn in turns if turn.middle in container]
    return turns[index] if turns and index < len(turns) else None


def _portion(whole: Period, start: float, end: float, context: Context) -> Period:
    portion = whole.portion(start, end)
    return portion


def _from_birth(
    meaning: Age | SchoolYears | Birthday, born: date, context: Context
) -> Period | None:
    match meaning:
        case Age(youngest, oldest):
            return Period(_birthday(born, youngest), _birthday(born, oldest + 1) - timedelta(1))
        case SchoolYears(youngest, oldest):
            cohort = born.year + (born.month >= _SCHOOL_STARTS)
            months = 12 * (oldest - youngest) + 10
            return Period.of_months(cohort + youngest, _SCHOOL_STARTS, months)
        case Birthday(age=int(age)):
            return Period.around(_birthday(born, age))
        case _:
            in_a_common_year = add_months(born, 12 * (2001 - born.year))
            cycle = MonthDay(in_a_common_year.month, in_a_common_year.day)
            return _turn(cycle, meaning.steps, context)


def _birthday(born: date, age: int) -> date:
    return Length(age, Unit.YEAR).after(born)
