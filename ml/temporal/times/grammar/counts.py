"""Lengths that may run up to the post: "for 3 months", "7 months sober", "day 4 of"."""

from dataclasses import replace

from ml.temporal.times.grammar.registry import include, rule, synonyms, table
from ml.temporal.times.lexicon import PLURAL_UNITS, words
from ml.temporal.times.meanings import (
    TODAY,
    CalendarUnit,
    Duration,
    Elapsed,
    FromEvent,
    Meaning,
    Shift,
    Window,
)
from ml.temporal.times.patterns import Place
from ml.temporal.times.periods import Length, Unit
from ml.temporal.times.tense import Tense

_GIVEN_UP = "alcohol|booze|drug|smoke|nicotine|weed|cancer|self_harm|sh|binge|med|panic|pain|cut"
# "The first time in weeks" and "not in weeks" both say when the last time was.
_FIRST_OR_NEVER = words("first best worst longest most never not no 't havent hasnt")
_SHORTEST_SURVIVAL_DAYS = 180

synonyms(
    "state",
    "sober|clean|dry|abstinent|free|pregnant|postpartum|unemployed|single|married|ned",
    f"{_GIVEN_UP} free",
    "in recovery|remission",
)
synonyms("anniversary", "anniversary|cancerversary|soberversary|soberiversary|angelversary")
synonyms("topic", "cancer|breast_cancer|sober|sobriety|wedding|diagnosis|death|recovery")
include("stretch", "length", "uncounted_length")


def _up_to_the_post(length: Length, at: Place, *, personal: bool = False) -> Meaning | None:
    """A length reaches the post unless its verb puts it in the past or the future."""
    if length.days <= 1 and not personal:
        return None
    if at.tense in (Tense.PAST, Tense.FUTURE) or at.after() in ("starting", "from"):
        return Duration(length)
    return Elapsed(length, personal)


@rule("time", "<stretch>")
def for_a_length(stretch: Length, at: Place) -> Meaning | None:
    return _up_to_the_post(stretch, at) if at.before() == "for" else None


@rule("time", "<stretch> now|already|so_far|and_counting")
def length_so_far(stretch: Length, at: Place) -> Meaning | None:
    return Elapsed(stretch) if stretch.days >= 1 and at.before() != "in" else None


@rule("time", "<stretch>")
def it_has_been(stretch: Length, at: Place) -> Meaning | None:
    """Matches "it's been 3 weeks" and "I've been here 3 weeks", but not "it's been a day"."""
    if at.before() in ("in", "within", "after") or stretch.days <= 1:
        return None
    counted = at.key not in ("a", "an") or at.before() == "been"
    return Elapsed(stretch) if counted and at.follows(words("been"), within=4) else None


@rule("time", "<stretch>")
def in_a_length(stretch: Length, at: Place) -> Meaning | None:
    """Ahead in "back in 3 days", behind in "not slept in 3 days", neither in "did it in 3 days"."""
    if at.before() not in ("in", "within") or (at.key, at.last_key) == ("one", "day"):
        return None
    tense = at.tense
    looks_back = tense.looks_back or at.before(2) in ("time", "day", "night")
    if at.key in PLURAL_UNITS or (looks_back and at.follows(_FIRST_OR_NEVER, within=8)):
        return Elapsed(stretch) if stretch.days >= 1 else None
    if tense.looks_back:
        return Duration(stretch) if stretch.days >= 1 else None
    return Shift(stretch, TODAY)


@rule("time", "the|these|this? past|last <length>", "the|this past <length:unit>")
@rule("time", "the last <length:unit>")
def the_past_length(length: Length, at: Place) -> Meaning | None:
    if at.after() == "of" or at.before() in words("to will can 'll may might could my"):
        return None  # "The last week of term", "it can last 3 days".
    if at.key == "last" and at.before() not in words("for in over during since \n ."):
        return None
    return Window(-length) if at.before() in ("in", "within", "during") else Elapsed(length)


@rule("time", "the next|coming <length>", "the coming <length:uncounted_length>")
def the_next_length(length: Length, at: Place) -> Meaning:
    ahead = at.before() in ("in", "within", "over") and not at.tense.looks_back
    return Window(length) if ahead else Duration(length)


@rule("time", "<stretch> <_state>", "<_state> for? <stretch>")
def time_in_a_state(stretch: Length, at: Place) -> Meaning | None:
    if at.after() in ("ago", "back", "later", "after", "before"):
        return None
    is_a_milestone = at.before() in words("hit reached celebrated made got marked")
    is_a_headline = at.opens_sentence and at.after() not in ("when", "then", "until")
    if is_a_milestone or is_a_headline:
        return Elapsed(stretch, personal=True)
    return _up_to_the_post(stretch, at, personal=True)


@rule(
    "time",
    "<length> of sobriety|recovery|remission|being_sober|being_clean",
    "<length> <_topic>? survivor|chip",
)
def time_survived(length: Length) -> Meaning:
    return Elapsed(length, personal=True)


@rule("time", "<stretch> now|today? since")
def length_since(stretch: Length, at: Place) -> Meaning | None:
    if at.before() == "for" or at.before(2) == "times":
        return None
    return Elapsed(stretch, personal=True, names_event=True)


@rule("time", "<length> post|out_from|out_of|into|without|with_no|no|off|on")
def length_into(length: Length, at: Place) -> Meaning | None:
    """Matches "3 weeks post-op", which dates the operation unless said of an earlier moment."""
    relation = at.last_key
    is_leave = relation == "off" and at.follows(words("take taking have get need"), within=2)
    if is_leave or at.before() in ("for", "in") or length.days <= 1:
        return None
    if at.tense is Tense.PAST and not at.opens_sentence:
        return None if relation in ("without", "no", "off", "on") else FromEvent(length)
    return None if at.tense is Tense.FUTURE else Elapsed(length, personal=True, names_event=True)


@rule("time", "<length> from_my")
def length_from_an_event(length: Length, at: Place) -> Meaning | None:
    """Matches "three years from my diagnosis". "Three days from my exam" may be either side."""
    return length_into(length, at) if length.days >= _SHORTEST_SURVIVAL_DAYS else None


@rule("time", "<length> in|out|down")
def length_in(length: Length, at: Place) -> Meaning | None:
    """Matches "six weeks in and no change"."""
    complete = at.after() in words(", . ! \n and now today i")
    return _up_to_the_post(length, at) if complete and length.days > 1 else None


@rule("time", "<length> today")
def length_as_of_today(length: Length, at: Place) -> Meaning | None:
    """Behind in "sober two years today", but ahead in "I'll be home a week today"."""
    if length.days < 7:
        return None
    is_ahead = at.after() == "until" or _is_weeks_ahead(length, at)
    return Shift(length.exactly(), TODAY) if is_ahead else Elapsed(length.exactly(), personal=True)


@rule("time", "<length> tomorrow")
def weeks_from_tomorrow(length: Length, at: Place) -> Meaning | None:
    """Matches "I'll move a week tomorrow", but not "it will be a week tomorrow"."""
    tomorrow = CalendarUnit(Unit.DAY, 1)
    return Shift(length.exactly(), tomorrow) if _is_weeks_ahead(length, at) else None


def _is_weeks_ahead(length: Length, at: Place) -> bool:
    is_a_tally = at.before() in words("for been be 's is sober clean")
    return length.unit is Unit.WEEK and at.tense is Tense.FUTURE and not is_a_tally


table("counted_unit", {"day|night": Unit.DAY, "week": Unit.WEEK, "month": Unit.MONTH})


@rule("time", "<unit:counted_unit> <number>", "<number:ordinal> <unit:counted_unit>")
def numbered_day(unit: Unit, number: int, at: Place) -> Meaning | None:
    """Day 1 is the day of starting, and week 1 is anywhere in the first seven days."""
    if not 1 <= number <= 1000 or at.tense is Tense.FUTURE:
        return None
    names_event = at.after() in words("of on off without no post sober clean back")
    is_heading = at.opens_sentence and at.after() in words(": , . ! - \n and")
    is_current = (
        at.opens_sentence
        or at.follows(words("today is 's am 'm im now"), within=3)
        or (at.before() == "on" and not at.tense.looks_back)
    )
    if not (is_heading or (names_event and is_current)):
        return None
    length = Length(number - (1 if unit is Unit.DAY else 0.5), unit)
    return Elapsed(length, personal=True, names_event=names_event)


@rule("time", "<ordinal> year? <_topic>? <_anniversary>")
def nth_anniversary(ordinal: int, at: Place) -> Meaning | None:
    return anniversary_of(Length(ordinal, Unit.YEAR), at) if ordinal <= 100 else None


@rule("time", "<length> <_topic>? <_anniversary>")
def anniversary_of(length: Length, at: Place) -> Meaning:
    # People write of an anniversary within a month or so of it.
    length = replace(length, slack=min(length.slack, Unit.MONTH.value / length.unit.value))
    return Elapsed(length, personal=True, names_event=at.after() == "of")
