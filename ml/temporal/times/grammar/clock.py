"""Clock times and parts of the day, which matter only for the day that they fall on."""

import re

from ml.temporal.times.grammar.homonyms import CLAUSE_ENDS
from ml.temporal.times.grammar.registry import rule, synonyms, table
from ml.temporal.times.lexicon import MEASURES, TIME_PREPOSITIONS, words
from ml.temporal.times.meanings import TODAY, Meaning, Series, TimeOfDay
from ml.temporal.times.patterns import Place

_HABITUAL = words("every each always usually often never sometimes whenever most")
_AFTER_A_BARE_HOUR = CLAUSE_ENDS | words(
    "in on this today tonight tomorrow yesterday sharp until ish plus lol again later"
)
_TWELVE_HOUR = re.compile(r"(0?[1-9]|1[0-2])(\.[0-5][05])?")
_AFTER_NO_CLOCK = MEASURES - {"hour", "hours"} | {"ratio", "scale"}
_BEFORE_NO_CLOCK = words(
    """in pace pb pr genesis exodus psalm psalms proverbs isaiah jeremiah matthew mark
    luke john acts romans corinthians galatians ephesians philippians hebrews james peter"""
)

synonyms(
    "day_part",
    "morning|afternoon|evening|night",
    "lunchtime|teatime|dinnertime|bedtime|daytime|nighttime",
    "lunch|tea|dinner time",
)
synonyms(
    "zone", "et|est|edt|ct|cst|cdt|mst|pt|pst|pdt|gmt|bst|utc|cet|cest|aest|aedt|sgt|ist|jst|kst"
)
table("date", {"this morning|afternoon|evening|lunchtime|am|pm|eve|hour": TODAY})
table("clock", {"CLOCK|DECIMAL am|pm": TimeOfDay(), "noon|midday|midnight": TimeOfDay()})
table("time_of_day", {"<_clock> <_zone>?": TimeOfDay(), "CLOCK <_zone>": TimeOfDay()})


@rule("clock", "<hour:number> ish? am|pm|o_'_clock|oclock")
def hour_of_the_day(hour: int, at: Place) -> Meaning | None:
    """Matches "9pm", and "930pm" too."""
    if hour >= 100 and hour % 100 < 60:
        hour //= 100
    return TimeOfDay() if 1 <= hour <= 12 else None


@rule("clock", "half|quarter past <hour:number>", "quarter to <hour:number>")
@rule("clock", "<hour:number> in the morning|afternoon|evening")
def hour_in_words(hour: int) -> Meaning | None:
    return TimeOfDay() if 1 <= hour <= 12 else None


@rule("clock", "CLOCK")
def clock_time(at: Place) -> Meaning | None:
    """Matches "kickoff 7:45", but not a verse or the result of a race."""
    is_a_time = int(at.text.partition(":")[0]) <= 24 and at.before() not in _BEFORE_NO_CLOCK
    is_a_measure = at.after() in _AFTER_NO_CLOCK or at.follows(words("ratio scale odds"), within=3)
    return TimeOfDay() if is_a_time and not is_a_measure else None


@rule("clock", "INTEGER hours|hour|h")
def military_time(at: Place) -> Meaning | None:
    """Matches "0800hrs" and "1930h", but not "1000 hours of practice"."""
    is_a_length = at.after() == "of" or (at.text.endswith("000") and at.before() != "at")
    return TimeOfDay() if _is_24_hour(at.text) and not is_a_length else None


@rule("clock", "PAIR c|ct|central")
def time_in_two_zones(at: Place) -> Meaning | None:
    """Matches the "9/8c" of American television."""
    eastern, central = map(int, at.text.split("/"))
    return TimeOfDay() if eastern == central + 1 <= 12 else None


@rule("time_of_day", "INTEGER|DECIMAL")
def bare_hour(at: Place) -> Meaning | None:
    """Matches "woke at 5", "lunch at 12.30" and "left at about 2230"."""
    is_24_hour = _is_24_hour(at.text)
    lead = at.before(2) if is_24_hour and at.before() in ("about", "around") else at.before()
    is_padded = is_24_hour and at.text.startswith("0")
    if lead not in ("at", "@") or not (is_padded or at.after() in _AFTER_A_BARE_HOUR):
        return None
    return TimeOfDay() if is_24_hour or _TWELVE_HOUR.fullmatch(at.text) else None


def _is_24_hour(figures: str) -> bool:
    return re.fullmatch("([01][0-9]|2[0-3])[0-5][0-9]", figures) is not None


@rule("time_of_day", "dawn|sunrise|daybreak|sunset|sundown|dusk|twilight|nightfall|overnight")
def time_by_the_sun(at: Place) -> Meaning | None:
    is_a_name = at.key in ("dawn", "twilight") and at.before() not in TIME_PREPOSITIONS | {"at"}
    return None if is_a_name else TimeOfDay()


@rule("time_of_day", "half <hour:number>")
def half_past_without_the_past(hour: int, at: Place) -> Meaning | None:
    """Matches the British "at half 9"."""
    return hour_in_words(hour) if at.before() in ("at", "until", "since", "by") else None


@rule("time_of_day", "<_day_part>")
def part_of_no_named_day(at: Place) -> Meaning | None:
    # "One night" is any night but this one.
    return None if at.before() in ("one", "some", "per") else TimeOfDay()


@rule("time_of_day", "the whole|entire? day", "all day")
def the_day(at: Place) -> Meaning | None:
    """Matches "in bed all day", but not "the day I left" or "back in the day"."""
    is_some_other_day = at.before() == "in" or at.after() in words(
        "i we he she they you of that my"
    )
    return None if is_some_other_day else TimeOfDay()


@rule("time", "<time_of_day>")
def time_of_day_alone(time_of_day: Meaning, at: Place) -> Meaning | None:
    return None if at.follows(_HABITUAL, within=5) else time_of_day


@rule("time", "<first:integer> <_joiner> <last:clock>", "CLOCK|DECIMAL <_joiner> <last:clock>")
def two_clock_times(last: Meaning, at: Place, first: int = 1) -> Meaning | None:
    """Matches "7-9pm"."""
    return Series((last, last), (at.parts["_joiner"].start,)) if 1 <= first <= 12 else None


@rule("point", "<date> <_day_part>", "the <_day_part> of <date>")
@rule("time", "<date:point> ,? <_clock> <_zone>?", "<_clock> <_zone>? <date:point>")
def time_on_a_named_day(date: Meaning) -> Meaning:
    return date
