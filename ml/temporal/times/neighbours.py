"""Resolve a post's mentions of time, each in the light of those beside it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from ml.temporal.times.cycles import Annual, Cycle, MonthDay, Monthly, Weekly
from ml.temporal.times.meanings import (
    Aforesaid,
    CalendarUnit,
    Meaning,
    Recurring,
    Shift,
    TimeOfDay,
    Years,
    root_of,
)
from ml.temporal.times.periods import Period, Unit
from ml.temporal.times.recognition import Link, Mention
from ml.temporal.times.resolution import Context, resolve
from ml.temporal.times.tense import Tense

# "A century later", said often enough, would otherwise walk off the end of the calendar.
_PLAUSIBLE = Period(date(1500, 1, 1), date(2500, 1, 1))


def resolve_together(mentions: Sequence[Mention], post: Context) -> list[Period | None]:
    """One period for each mention, or None where it has none."""
    periods = list(_resolve_forwards(mentions, post))
    for index in reversed(range(len(mentions) - 1)):
        if later := periods[index + 1]:
            revised = _in_hindsight(
                mentions[index], periods[index], mentions[index + 1], later, post
            )
            periods[index] = revised or periods[index]
    return periods


def _resolve_forwards(mentions: Sequence[Mention], post: Context) -> Iterator[Period | None]:
    aforesaid: Period | None = None
    year_is_set = False
    for mention in mentions:
        if mention.link is Link.NONE:
            aforesaid, year_is_set = None, False
        follows_on = aforesaid is not None and _follows_on(mention, aforesaid, year_is_set)
        context = replace(post, tense=mention.tense, aforesaid=aforesaid, follows_on=follows_on)
        if aforesaid and aforesaid.days == 1 and _is_a_weekday_in_brackets(mention):
            context = replace(post, today=aforesaid.first)
        period = resolve(mention.meaning, context)
        if period and period.middle not in _PLAUSIBLE:
            period = None
        yield period and _trimmed_by_tense(period, mention, post.today)
        if period and not isinstance(mention.meaning, TimeOfDay):
            year_is_set = _sets_the_year(mention.meaning) or (year_is_set and follows_on)
            aforesaid = period
        elif mention.link is Link.NEXT_SENTENCE and not follows_on:
            aforesaid = None


def _is_a_weekday_in_brackets(mention: Mention) -> bool:
    """As in "5-6 May (Tue-Wed)", which only says the dates again."""
    return mention.link is Link.GLOSS and isinstance(_open_cycle(mention.meaning), Weekly)


def _follows_on(mention: Mention, aforesaid: Period, year_is_set: bool) -> bool:
    """Whether a mention takes what it leaves unsaid from the date before, not from the post."""
    same_sentence = mention.link >= Link.SAME_SENTENCE
    if isinstance(mention.meaning, TimeOfDay):  # "On Friday at 9pm"
        return mention.tense is Tense.PAST or (same_sentence and aforesaid.days == 1)
    if mention.link is Link.RANGE:
        return True
    match _open_cycle(mention.meaning):
        case MonthDay(month, day) if mention.link >= Link.ADJACENT and aforesaid.days == 1:
            # "May 2, 9 and 16"
            return year_is_set or (aforesaid.last.month == month and aforesaid.last.day < day)
        case Annual():  # "Diagnosed in March 2019, with surgery in May"
            return year_is_set and mention.tense in (Tense.PAST, Tense.UNKNOWN)
        case Weekly():  # "Wed or Thu"
            return mention.link is Link.LIST and aforesaid.days == 1
        case Monthly():  # "Admitted on 3 March and home on the 9th"
            return same_sentence and aforesaid.days == 1
    return False


def _in_hindsight(
    mention: Mention, period: Period | None, following: Mention, later: Period, post: Context
) -> Period | None:
    """A better period, if the following mention supplies one."""
    if isinstance(mention.meaning, TimeOfDay):  # "9pm on Friday", "9am-5pm on Friday"
        names_a_day = following.link in (Link.ADJACENT, Link.GLOSS)
        starts_a_range = following.link is Link.RANGE and mention.link < Link.ADJACENT
        return later if later.days == 1 and (names_a_day or starts_a_range) else None
    cycle = _open_cycle(mention.meaning)
    if isinstance(cycle, Weekly) and following.link is Link.GLOSS:  # "Friday (17 Oct)"
        return later if later.days == 1 and later.first.weekday() == cycle.weekday else None
    if following.link >= Link.LIST and isinstance(cycle, Annual):
        backwards = following.link is Link.RANGE and period and period.first > later.last
        if backwards or _sets_the_year(following.meaning):  # "May to July 2019"
            return resolve(mention.meaning, replace(post, today=later.last, tense=Tense.PAST))
    return None


def _trimmed_by_tense(period: Period, mention: Mention, today: date) -> Period:
    """What happened "this year" happened in the part of it that has gone."""
    if today in period and not isinstance(mention.meaning, Shift):
        if mention.tense.looks_back:
            return Period(period.first, today)
        if mention.tense is Tense.FUTURE and mention.role != "elapsed":
            return Period(today, period.last)
    return period


def _sets_the_year(meaning: Meaning) -> bool:
    match root_of(meaning):
        case Years() | Aforesaid() | CalendarUnit(Unit.YEAR) | Recurring(Annual(), int()):
            return True
    return False


def _open_cycle(meaning: Meaning) -> Cycle | None:
    """The cycle of which a meaning does not say which turn."""
    match root_of(meaning):
        case Recurring(cycle, steps=None, tense=None):
            return cycle
    return None
