"""From a post to its time expressions."""

from datetime import date

from ml.temporal.times.expression import DateOrder, Kind, TimeExpression
from ml.temporal.times.meanings import (
    Aforesaid,
    Duration,
    Elapsed,
    FromBirth,
    FromEvent,
    Meaning,
    Recurring,
    Shift,
    TimeOfDay,
    Years,
    root_of,
)
from ml.temporal.times.neighbours import resolve_together
from ml.temporal.times.periods import Period
from ml.temporal.times.recognition import Mention, recognise
from ml.temporal.times.resolution import Context
from ml.temporal.times.tense import Tense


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
    mentions = list(recognise(text))
    periods = resolve_together(mentions, Context(posted_on, birth_date, date_order))
    return [
        _expression(mention, period)
        for mention, period in zip(mentions, periods, strict=True)
        if period or _may_be_undated(mention.meaning)
    ]


def _may_be_undated(meaning: Meaning) -> bool:
    """An age with no birth date is still a time, but "30 February" is not."""
    return isinstance(root_of(meaning), FromBirth | Aforesaid | Duration | FromEvent)


def _kind(meaning: Meaning) -> Kind:
    match root_of(meaning):
        case FromBirth() | FromEvent() | Elapsed(personal=True):
            return "user_specific"
        case _ if isinstance(meaning, Shift):
            return "relative"
        case Years():
            return "absolute"
        case Recurring(steps=None, tense=None | Tense.UNKNOWN) | TimeOfDay():
            return "underspecified"
    return "relative"


def _expression(mention: Mention, period: Period | None) -> TimeExpression:
    meaning = mention.meaning
    return TimeExpression(
        *mention.span,
        kind=_kind(meaning),
        earliest=period.first if period else None,
        latest=period.last if period else None,
        precision=period.precision if period else None,
        role=mention.role,
        length=meaning.length if isinstance(meaning, Elapsed | Duration | FromEvent) else None,
        anchor=mention.anchor,
    )
