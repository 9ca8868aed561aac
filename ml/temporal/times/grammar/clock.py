"""Clock times and parts of the day, which matter only for the day that they fall on."""

from ml.temporal.times.grammar.homonyms import CLAUSE_ENDS
from ml.temporal.times.grammar.registry import rule, synonyms, table
from ml.temporal.times.lexicon import MEASURES, words
from ml.temporal.times.meanings import TODAY, Ends, Meaning, TimeOfDay
from ml.temporal.times.patterns import Place

_HABITUAL = words("every each always usually often never sometimes whenever most")
_AFTER_A_BARE_HOUR = CLAUSE_ENDS | words("in on this today tonight tomorrow yesterday")

synonyms(
    "day_part",
    "morning|afternoon|evening|night",
    "lunchtime|teatime|dinnertime|bedtime|daytime|nighttime",
    "lunch|tea|dinner time",
)
synonyms("zone", "et|est|edt|ct|cst|cdt|mst|pt|pst|pdt|gmt|bst|utc|cet")
table("date", {"this morning|afternoon|evening|lunchtime|am|pm|eve|hour": TODAY})
table("clock", {"CLOCK|DECIMAL am|pm": TimeOfDay(), "noon|midday|midnight": TimeOfDay()})
table(
    "time_of_day",
    {"dawn|sunrise|daybreak|sunset|sundown|dusk|twilight|nightfall|overnight": TimeOfDay()},
)
table("time_of_day", {"<_clock> <_zone>?": TimeOfDay(), "CLOCK <_zone>": TimeOfDay()})


@rule("clock", "<hour:number> +|ish? am|pm|o_'_clock|oclock")
def hour_of_the_day(hour: int, at: Place) -> Meaning | None:
    """Matches "9pm", and "930pm" too."""
    if hour >= 100 and hour % 100 < 60:
        hour //= 100
    return TimeOfDay() if 1 <= hour <= 12 else None


@rule("clock", "CLOCK")
def introduced_clock_time(at: Place) -> Meaning | None:
    """Matches "at 9:30", but not a verse or a lap time."""
    introduced = at.before() in words("at @ by until from to since around about before after 's")
    return TimeOfDay() if introduced and at.after() not in MEASURES else None


@rule("time_of_day", "<integer>")
def bare_hour(integer: int, at: Place) -> Meaning | None:
    """Matches "woke at 5" and "left at 2230"."""
    if at.before() != "at" or at.after() not in _AFTER_A_BARE_HOUR:
        return None
    is_24_hour = len(at.text) == 4 and integer < 2400 and integer % 100 < 60
    return TimeOfDay() if is_24_hour or 1 <= integer <= 12 else None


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
    return Ends(last, last, at.parts["_joiner"].start) if 1 <= first <= 12 else None


@rule("point", "<date> <_day_part>", "the <_day_part> of <date>")
@rule("time", "<date:point> ,? <_clock> <_zone>?", "<_clock> <_zone>? <date:point>")
def time_on_a_named_day(date: Meaning) -> Meaning:
    return date
