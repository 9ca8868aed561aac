"""Clock times and parts of the day, which matter only for the day that they fall on."""

from ml.temporal.times.grammar.registry import include, rule, table
from ml.temporal.times.lexicon import MEASURES
from ml.temporal.times.meanings import TODAY, Meaning, TimeOfDay
from ml.temporal.times.patterns import Place

table("day_part", {"morning|afternoon|evening|night|lunchtime": True})
table("zone", {"et|est|edt|ct|cst|cdt|mst|pt|pst|pdt|gmt|bst|utc|cet": True})
table("date", {"this morning|afternoon|evening|lunchtime|am|pm|eve": TODAY})
table("clock", {"noon|midnight|midday": TimeOfDay()})
include("time", "clock")


@rule("clock", "<hour:number> am|pm|o_'_clock|oclock")
def hour_of_the_day(hour: int, at: Place) -> Meaning | None:
    return TimeOfDay() if 1 <= hour <= 12 and at.after() != "i" else None


@rule("clock", "CLOCK|DECIMAL am|pm")
def hours_and_minutes() -> Meaning:
    return TimeOfDay()


@rule("clock", "CLOCK")
def introduced_clock_time(at: Place) -> Meaning | None:
    """ "At 9:30", but not a verse or a lap time."""
    introduced = at.before() in ("at", "@", "by", "until", "from", "since", "around", "'s")
    return TimeOfDay() if introduced and at.after() not in MEASURES else None


@rule("time", "<clock> <zone>", "CLOCK <zone>")
def clock_time_in_a_zone(zone: bool, clock: Meaning | None = None) -> Meaning:
    return TimeOfDay()


@rule("point", "<date> <day_part>", "the <day_part> of <date>")
def part_of_a_day(date: Meaning, day_part: bool) -> Meaning:
    return date
