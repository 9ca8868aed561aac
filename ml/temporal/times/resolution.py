"""Turn a meaning into a period of the calendar."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from ml.temporal.times.cycles import WEEKEND, Cycle, MonthDay, Weekly
from ml.temporal.times.expression import DateOrder
from ml.temporal.times.meanings import (
    Aforesaid,
    Age,
    Birthday,
    CalendarUnit,
    EitherOrder,
    Elapsed,
    FromBirth,
    Meaning,
    Portion,
    Recurring,
    Remainder,
    SchoolYears,
    Shift,
    TimeOfDay,
    Window,
    Within,
    Years,
)
from ml.temporal.times.periods import Length, Period, add_months
from ml.temporal.times.tense import Tense

# Where no verb settles the direction, the nearest turn wins, but days on the less likely side
# count for more: "it is on Monday" leans well ahead, and a verbless "Monday" a little behind.
_PENALTY_FOR_PAST = 5
_PENALTY_FOR_FUTURE = 2
_SCHOOL_STARTS = 9  # September


@dataclass(frozen=True, slots=True)
class Context:
    """All that a meaning leaves unsaid.

    `aforesaid` is the date mentioned just before. If a mention `follows_on` from it, a bare
    "May" is the first May from that date, and "9pm" is on that day.
    """

    today: date
    birth_date: date | None
    date_order: DateOrder
    tense: Tense = Tense.UNKNOWN
    aforesaid: Period | None = None
    follows_on: bool = False


def resolve(meaning: Meaning, context: Context) -> Period | None:
    """The period meant, or None if there is no such date or the context cannot supply it."""
    today = Period.around(context.today)
    match meaning:
        case Years():
            return _years(meaning, context)
        case CalendarUnit(unit, steps):
            return Period.containing(Length(steps, unit).after(context.today), unit)
        case Recurring(cycle, may_be_today=True):
            return _turn(cycle, 0, context)
        case Recurring(cycle, steps, tense):
            return _turn(cycle, steps, replace(context, tense=tense) if tense else context)
        case Within(cycle, container, index):
            period = resolve(container, context)
            return period and _turn_within(cycle, period, index)
        case Portion():
            return _portion(meaning, context)
        case Shift(length, origin):
            period = resolve(origin, context)
            return period and period.shifted(length)
        case Elapsed(length):
            return today.shifted(-length)
        case Window(length):
            return Period(*sorted([context.today, length.after(context.today)]))
        case Remainder(unit, ahead):
            whole = Period.containing(context.today, unit)
            return Period(today.first, whole.last) if ahead else Period(whole.first, today.last)
        case Aforesaid(unit):
            period = context.aforesaid
            return Period.containing(period.middle, unit) if period and unit else period
        case TimeOfDay():
            return context.aforesaid if context.follows_on else today
        case EitherOrder(first, second):
            if context.date_order == "dmy":
                first, second = second, first
            return resolve(first, context) or resolve(second, context)
        case FromBirth() if context.birth_date:
            return _from_birth(meaning, context.birth_date, context)
    return None


def _years(years: Years, context: Context) -> Period | None:
    first, this_year = years.first, context.today.year
    if first < 100:
        latest = this_year + (0 if years.count > 1 or context.tense.looks_back else 10)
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
        candidates = [turn for turn in turns if turn.first > today + _too_soon_for_next(cycle)]
    return candidates[abs(steps) - 1] if abs(steps) <= len(candidates) else None


def _too_soon_for_next(cycle: Cycle) -> timedelta:
    """Nobody calls tomorrow "next Friday", and the coming weekend is "this weekend"."""
    if isinstance(cycle, Weekly):
        return timedelta(5 if cycle == WEEKEND else 1)
    return timedelta(0)


def _turn_in_sequence(cycle: Cycle, context: Context) -> Period | None:
    if not (context.follows_on and context.aforesaid):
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
            too_soon = gap == 0 and not said_this and _has_barely_begun(cycle, turn, today)
            return gap > 0 or too_soon, abs(gap)
        if tense is Tense.FUTURE or (tense is Tense.PRESENT and isinstance(cycle, Weekly)):
            return gap < 0, abs(gap)
        if said_this or tense is Tense.PRESENT or cycle == WEEKEND:
            return False, max(gap, -gap * _PENALTY_FOR_PAST)
        return False, max(-gap, gap * _PENALTY_FOR_FUTURE)

    return min(turns, key=remoteness, default=None)


def _has_barely_begun(cycle: Cycle, turn: Period, today: date) -> bool:
    """On a Monday, "I went on Monday" is last week's; in June, "in the summer" is last year's."""
    if turn.precision == "season":
        return today in turn.portion(0, 1 / 3)
    return isinstance(cycle, Weekly) and cycle != WEEKEND


def _turn_within(cycle: Cycle, container: Period, index: int | None) -> Period | None:
    if index is None:
        inside = (turn for turn in cycle.occurrences(container.middle) if turn.overlaps(container))
        return min(inside, key=lambda turn: abs(turn.middle - container.middle), default=None)
    turns = cycle.occurrences(container.last if index < 0 else container.first)
    turns = [turn for turn in turns if turn.middle in container]
    return turns[index] if turns and index < len(turns) else None


def _portion(portion: Portion, context: Context) -> Period | None:
    whole = resolve(portion.whole, context)
    if whole is None:
        return None
    part = whole.portion(portion.start, portion.end)
    if context.tense.looks_back and context.today in whole and part.first > context.today:
        # Said early in June, "it began in late June" is about the year before.
        earlier = resolve(portion.whole, replace(context, today=whole.first - timedelta(1)))
        return earlier and earlier.portion(portion.start, portion.end)
    return part


def _from_birth(meaning: FromBirth, born: date, context: Context) -> Period | None:
    match meaning:
        case Age(youngest, oldest):
            return Period(_birthday(born, youngest), _birthday(born, oldest + 1) - timedelta(1))
        case SchoolYears(youngest, oldest):
            cohort = born.year + (born.month >= _SCHOOL_STARTS)
            months = 12 * (oldest - youngest) + 10
            return Period.of_months(cohort + youngest, _SCHOOL_STARTS, months)
        case Birthday(age=int(age)):
            return Period.around(_birthday(born, age))
        case Birthday(steps=steps):
            # Someone born on 29 February has a birthday every year.
            day = min(born.day, 28) if born.month == 2 else born.day
            return _turn(MonthDay(born.month, day), steps, context)
    return None


def _birthday(born: date, age: int) -> date:
    return add_months(born, 12 * age)
