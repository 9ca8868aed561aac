"""Times counted from the post or from another time: "yesterday", "3 wks ago", "the next day"."""

from ml.temporal.times import lexicon
from ml.temporal.times.cycles import REACH, WEEKEND, Annual, Cycle, MonthDay, Weekly
from ml.temporal.times.grammar.quantities import Amount
from ml.temporal.times.grammar.registry import include, rule, table
from ml.temporal.times.lexicon import DETERMINERS, words
from ml.temporal.times.meanings import (
    TODAY,
    Aforesaid,
    CalendarUnit,
    FromEvent,
    Meaning,
    Recurring,
    Shift,
    Within,
)
from ml.temporal.times.patterns import Place
from ml.temporal.times.periods import Length, Unit
from ml.temporal.times.tense import Tense
from ml.temporal.times.tokens import SENTENCE_ENDS

_NAMES_NO_EVENT = SENTENCE_ENDS | words(", ; ) that this and but")

table("calendar_word", {"week": Unit.WEEK, "month": Unit.MONTH, "year": Unit.YEAR})
table("direction", {"after|following": 1, "before|prior_to|ahead_of": -1})
table(
    "date",
    {
        "earlier|later? today|tonight": TODAY,
        "this very? day": TODAY,
        "yesterday": CalendarUnit(Unit.DAY, -1),
        "tomorrow": CalendarUnit(Unit.DAY, 1),
        "the? day|night before yesterday": CalendarUnit(Unit.DAY, -2),
        "the? night before last": CalendarUnit(Unit.DAY, -2),
        "the? day after tomorrow": CalendarUnit(Unit.DAY, 2),
        "last semester|term": Shift(Length(-5, Unit.MONTH, 2), TODAY),
        "this semester|term": Shift(Length(-1, Unit.MONTH, 1), TODAY),
        "next semester|term": Shift(Length(4, Unit.MONTH, 2), TODAY),
    },
)
table(
    "time",
    {
        "the other day|night|morning|evening": Shift(Length(-3, Unit.DAY, 2), TODAY),
        "the other week": Shift(Length(-2, Unit.WEEK, 1), TODAY),
        "the? next|following day|morning|night|evening": Shift(Length(1, Unit.DAY), Aforesaid()),
        "the previous day|night|evening": Shift(Length(-1, Unit.DAY), Aforesaid()),
        "that same? day|morning|afternoon|evening|night": Aforesaid(),
        "the same day|morning|afternoon|evening|night": Aforesaid(),
    },
)
table(
    "cycles",
    {
        **{f"{name}s": Weekly(number) for name, number in lexicon.WEEKDAYS.items()},
        **{f"{name}s": season for name, season in lexicon.SEASONS.items()},
        "weekends": WEEKEND,
        "christmases": MonthDay(12, 25),
    },
)
table(
    "near_day",
    {
        "today|tonight|this_day|on_this_day": TODAY,
        "yesterday": CalendarUnit(Unit.DAY, -1),
        "tomorrow": CalendarUnit(Unit.DAY, 1),
        "this week": CalendarUnit(Unit.WEEK, 0),
        "this month": CalendarUnit(Unit.MONTH, 0),
    },
)
table("lone_unit", lexicon.UNITS)
include("date", "calendar_unit")
# Typed without the space.
table("date", {"lastnight|lastnite": CalendarUnit(Unit.DAY, -1), "thismorning": TODAY})
for word, steps in {"last": -1, "this": 0, "next": 1}.items():
    table("date", {f"{word}weekend": Recurring(WEEKEND, steps)})
    for unit in (Unit.WEEK, Unit.MONTH, Unit.YEAR):
        table("calendar_unit", {f"{word}{unit.name.lower()}": CalendarUnit(unit, steps)})


@rule("date", "last night|nights|evening")
def last_night(at: Place) -> Meaning | None:
    is_a_final_night = at.before() in DETERMINERS | {"second", "ORDINAL"} and at.after() != "'s"
    return None if is_a_final_night else CalendarUnit(Unit.DAY, -1)


@rule("calendar_unit", "<step> <unit:calendar_word>")
def last_this_or_next_unit(step: int, unit: Unit, at: Place) -> Meaning | None:
    # "My last year at school" is a final year; "my last year's diary" is not.
    if step and at.before() in DETERMINERS and at.after() != "'s":
        return None
    return CalendarUnit(unit, step)


@rule("calendar_unit", "the? <unit:calendar_word> before last")
def unit_before_last(unit: Unit) -> Meaning:
    return CalendarUnit(unit, -2)


@rule("calendar_unit", "the? <unit:calendar_word> after next")
def unit_after_next(unit: Unit) -> Meaning:
    return CalendarUnit(unit, 2)


@rule("calendar_unit", "this|the coming|upcoming <unit:calendar_word>")
def coming_unit(unit: Unit) -> Meaning:
    return CalendarUnit(unit, 1)


@rule("date", "that|the_same|that_same <unit:calendar_word>")
def that_unit(unit: Unit) -> Meaning:
    return Aforesaid(unit)


@rule("date", "that|that_same <annual>", "<annual> of? that|the_same year")
def in_that_year(annual: Annual, at: Place) -> Meaning | None:
    is_verb = at.last_text in ("may", "march")
    return None if is_verb else Within(annual, Aforesaid(Unit.YEAR))


@rule("date", "that|that_same <weekly>")
def in_that_week(weekly: Weekly, at: Place) -> Meaning | None:
    return None if at.last_key in ("sat", "sun") else Within(weekly, Aforesaid(Unit.WEEK))


@rule("date", "the following <weekly>")
def following_weekday(weekly: Weekly) -> Meaning:
    return Within(weekly, Shift(Length(4, Unit.DAY, 3), Aforesaid()))


@rule("date", "the following <unit:calendar_word>")
def following_unit(unit: Unit) -> Meaning:
    return Shift(Length(1, unit, 0), Aforesaid(unit))


@rule("date", "the previous <unit:calendar_word>")
def previous_unit(unit: Unit) -> Meaning:
    return Shift(Length(-1, unit, 0), Aforesaid(unit))


@rule("date", "the following <annual>")
def following_turn(annual: Annual) -> Meaning:
    return Within(annual, Shift(Length(7, Unit.MONTH, 6), Aforesaid()))


@rule("ago", "<length> ago|back", "<length:uncounted_length> ago|back")
@rule("ago", "<length:lone_unit> ago")
def ago(length: Length, at: Place) -> Shift | None:
    # "First 3 days back at work" counts up from a return.
    returned = at.last_key == "back" and at.after() in ("at", "on", "from", "to")
    return None if returned else Shift(-length, TODAY)


include("time", "ago")


@rule("time", "<ago> <origin:near_day>", "<origin:near_day> ,? <ago>")
def ago_to_the_day(ago: Shift, origin: Meaning) -> Meaning:
    """Matches "a year ago today"."""
    return Shift(ago.length.exactly(), origin)


@rule("time", "<ago> ,? in|on|on_a|last|this? <cycle>", "<cycle> ,? <ago>")
def ago_by_name(ago: Shift, cycle: Cycle, at: Place) -> Meaning | None:
    """Matches "three years ago in May" and "two weeks ago Friday"."""
    fitting = Unit.WEEK if isinstance(cycle, Weekly) else Unit.YEAR
    return Within(cycle, ago) if ago.length.unit is fitting and ago.length.slack else None


@rule("time", "<amount> <cycles> ago|back")
def turns_ago(amount: Amount, cycles: Cycle) -> Meaning | None:
    """Matches "two summers ago"."""
    return Recurring(cycles, -round(amount.count)) if 1 <= amount.count < REACH else None


@rule("time", "this time|day <step> <unit:calendar_word>")
@rule("time", "<step> <unit:calendar_word> at|around|about? this time")
def this_time_last(step: int, unit: Unit) -> Meaning:
    return Shift(Length(step, unit, 0.1), TODAY)


@rule("time", "<length> from_now|hence|'s_time|'_time|time|to_go")
def from_now(length: Length) -> Meaning:
    return Shift(length, TODAY)


@rule("time", "<length> until|away|left")
def countdown(length: Length, at: Place) -> Meaning | None:
    is_a_stay = at.before() == "for" or at.follows(words("was were had spent took waited"), 3)
    is_a_break = at.last_key == "away" and at.after() == "from"
    return None if is_a_stay or is_a_break else Shift(length, TODAY)


@rule("time", "<length> from <origin:point>")
def from_a_date(length: Length, origin: Meaning, at: Place) -> Meaning | None:
    """Matches "a week from today", but not "for a week from today"."""
    return None if at.before() == "for" else Shift(length.exactly(), origin)


@rule("time", "<length> on <weekly>")
def from_a_weekday(length: Length, weekly: Weekly, at: Place) -> Meaning | None:
    """Matches "a week on Friday"."""
    if length.unit is not Unit.WEEK or at.tense.looks_back or at.before() == "for":
        return None
    return Shift(length.exactly(), Recurring(weekly, tense=Tense.FUTURE))


@rule("time", "<length> last|past <cycle>")
def back_from_the_last_one(length: Length, cycle: Cycle, at: Place) -> Meaning | None:
    """Matches "he died a year last March", but not "I was off for a week last Friday"."""
    fitting = Unit.WEEK if isinstance(cycle, Weekly) else Unit.YEAR
    if length.unit is not fitting or length.count % 1 or at.before() in ("for", "in"):
        return None
    return Within(cycle, Shift(-length.exactly(), Recurring(cycle, -1)))


include("distance", "length", "uncounted_length")


@rule("distance", "the <unit>")
def the_unit(unit: Length) -> Length:
    """The "the day" of "the day after"."""
    return unit.exactly()


@rule("time", "<distance> <direction> <origin:point>")
def before_or_after_a_date(distance: Length, direction: int, origin: Meaning) -> Meaning:
    return Shift(distance if direction > 0 else -distance, origin)


@rule("time", "the? <weekly> <direction> <origin:point>")
def weekday_beside_a_date(weekly: Weekly, direction: int, origin: Meaning) -> Meaning:
    """Matches "the Monday after Easter"."""
    return Within(weekly, Shift(Length(4 * direction, Unit.DAY, 3), origin))


@rule("time", "the <annual> <direction> <origin:point>")
def season_beside_a_date(annual: Annual, direction: int, origin: Meaning) -> Meaning:
    """Matches "the summer before junior year"."""
    return Within(annual, Shift(Length(7 * direction, Unit.MONTH, 6), origin))


@rule("time", "<distance> <direction>")
def before_or_after_an_event(distance: Length, direction: int, at: Place) -> Meaning | None:
    if at.before() == "for":
        return None
    length = distance if direction > 0 else -distance
    return Shift(length, Aforesaid()) if at.after() in _NAMES_NO_EVENT else FromEvent(length)


@rule("time", "<distance> later|afterwards|afterward")
def later(distance: Length) -> Meaning:
    return Shift(distance, Aforesaid())


@rule("time", "<distance> earlier|prior|previously|beforehand")
def earlier(distance: Length) -> Meaning:
    return Shift(-distance, Aforesaid())
