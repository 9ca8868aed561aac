"""Resolve a post's mentions of time, each in the light of its neighbours."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from ml.temporal.times.cycles import Annual, Cycle
from ml.temporal.times.expression import DateOrder, Kind, TimeExpression
from ml.temporal.times.meanings import (
    Aforesaid,
    Age,
    Birthday,
    CalendarUnit,
    Duration,
    EitherOrder,
    Elapsed,
    FromEvent,
    Meaning,
    Portion,
    Recurring,
    SchoolYears,
    Shift,
    TimeOfDay,
    Within,
    Years,
)
from ml.temporal.times.periods import Period, Unit
from ml.temporal.times.recognition import Mention, recognise
from ml.temporal.times.resolution import Context, resolve
from ml.temporal.times.tense import Tense

# "A century later", said often enough, would otherwise walk off the end of the calendar.
_PLAUSIBLE = Period(date(1500, 1, 1), date(2500, 1, 1))


def find_times(
    text: str,
    posted_on: date,
    *,
    birth_date: date | None = None,
    date_order: DateOrder = "mdy",
) -> list[TimeExpression]:
    """The time expressions of a post, in text order and without overlap.

    `posted_on` is the day in the writer's own time zone. `date_order` decides figures such as
    "3/4" that are a date either way round. The time taken is linear in the length of the text.
    """
    mentions = recognise(text)
    periods = list(_resolve_in_order(mentions, Context(posted_on, birth_date, date_order)))
    _share_with_neighbours(mentions, periods)
    return [
        _expression(mention, period)
        for mention, period in zip(mentions, periods, strict=True)
        if period or _may_be_undated(mention.meaning)
    ]


def _resolve_in_order(mentions: Sequence[Mention], post: Context) -> Iterator[Period | None]:
    previous: Mention | None = None
    aforesaid: Period | None = None
    year_was_given = False
    for mention in mentions:
        if previous and mention.sentence - previous.sentence > 1:
            aforesaid, year_was_given = None, False
        in_sequence = mention.joined or (year_was_given and _continues_a_story(mention))
        context = replace(post, tense=mention.tense, aforesaid=aforesaid, in_sequence=in_sequence)
        period = resolve(mention.meaning, context)
        if period and period.middle not in _PLAUSIBLE:
            period = None
        yield period and _trimmed_by_tense(period, mention, post.today)
        if period and not isinstance(mention.meaning, TimeOfDay):
            year_was_given = _gives_a_year(mention.meaning) or (year_was_given and in_sequence)
            previous, aforesaid = mention, period


def _continues_a_story(mention: Mention) -> bool:
    """As the "May" of "I was diagnosed in March 2019 and had surgery in May"."""
    narrated = mention.tense in (Tense.PAST, Tense.UNKNOWN)
    return narrated and isinstance(_open_cycle(mention.meaning), Annual)


def _gives_a_year(meaning: Meaning) -> bool:
    match _root(meaning):
        case Years() | Aforesaid() | CalendarUnit(Unit.YEAR) | Recurring(Annual(), int()):
            return True
    return False


def _trimmed_by_tense(period: Period, mention: Mention, today: date) -> Period:
    """What happened "this year" happened in the part of it that has gone."""
    if today in period and not isinstance(mention.meaning, Shift | Elapsed):
        if mention.tense.looks_back:
            return Period(period.first, today)
        if mention.tense is Tense.FUTURE:
            return Period(today, period.last)
    return period


def _share_with_neighbours(mentions: Sequence[Mention], periods: list[Period | None]) -> None:
    """Give "May to July 2019" its first year, and "9pm on Friday" its day."""
    for index in reversed(range(len(mentions))):
        mention, following = mentions[index], mentions[index + 1 : index + 2]
        if isinstance(mention.meaning, TimeOfDay):
            periods[index] = _day_beside(index, mentions, periods) or periods[index]
        elif following and following[0].joined and _gives_a_year(following[0].meaning):
            cycle, end = _open_cycle(mention.meaning), periods[index + 1]
            if isinstance(cycle, Annual) and end:
                periods[index] = resolve(
                    mention.meaning, Context(end.last, None, "mdy", Tense.PAST)
                )


def _day_beside(
    index: int, mentions: Sequence[Mention], periods: Sequence[Period | None]
) -> Period | None:
    for other in (index - 1, index + 1, index - 2, index + 2):
        if 0 <= other < len(mentions) and mentions[other].sentence == mentions[index].sentence:
            period = periods[other]
            if period and period.days == 1 and not isinstance(mentions[other].meaning, TimeOfDay):
                return period
    return None


def _root(meaning: Meaning) -> Meaning:
    """The part of a meaning from which the rest is counted."""
    match meaning:
        case Within(container=inner) | Portion(inner) | Shift(origin=inner) | EitherOrder(inner):
            return _root(inner)
    return meaning


def _open_cycle(meaning: Meaning) -> Cycle | None:
    """The cycle of which a meaning leaves the turn unsaid."""
    root = _root(meaning)
    is_open = isinstance(root, Recurring) and root.steps is None and root.tense is None
    return root.cycle if is_open and isinstance(root, Recurring) else None


def _may_be_undated(meaning: Meaning) -> bool:
    """An age with no birth date is still a time, but "30 February" is not."""
    return isinstance(
        _root(meaning), Age | SchoolYears | Birthday | Aforesaid | Duration | FromEvent
    )


def _kind(meaning: Meaning) -> Kind:
    match _root(meaning):
        case Age() | SchoolYears() | Birthday() | FromEvent() | Elapsed(personal=True):
            return "user_specific"
        case _ if isinstance(meaning, Shift):
            return "relative"
        case Years():
            return "absolute"
        case Recurring(steps=None, tense=None) | TimeOfDay():
            return "underspecified"
    return "relative"


def _expression(mention: Mention, period: Period | None) -> TimeExpression:
    meaning = mention.meaning
    return TimeExpression(
        start=mention.start,
        end=mention.end,
        kind=_kind(meaning),
        earliest=period.first if period else None,
        latest=period.last if period else None,
        precision=period.precision if period else None,
        role=mention.role,
        length=meaning.length if isinstance(meaning, Elapsed | Duration | FromEvent) else None,
        anchor=mention.anchor,
    )
