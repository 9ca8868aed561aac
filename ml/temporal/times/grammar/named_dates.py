"""Dates by name: "last Friday", "the 19th", "March 2019", "the end of May", "19-20 Oct"."""

from ml.temporal.times.cycles import WEEKEND, Annual, Cycle, Monthly, Months, Weekly
from ml.temporal.times.grammar.homonyms import (
    AFTER_A_DAY,
    CLAUSE_ENDS,
    ends_in_a_verb,
    reads_as_a_time,
)
from ml.temporal.times.grammar.registry import rule, synonyms, table
from ml.temporal.times.lexicon import RANGE_JOINERS, SCHEDULING, TIME_PREPOSITIONS, words
from ml.temporal.times.meanings import (
    CalendarUnit,
    Meaning,
    Portion,
    Recurring,
    Remainder,
    Within,
    Years,
)
from ml.temporal.times.patterns import Place
from ml.temporal.times.periods import Unit
from ml.temporal.times.tense import Tense
from ml.temporal.times.tokens import SENTENCE_ENDS

_RANKED = words(
    """time day night week year place half quarter round leg floor grade period class session dose
    appointment attempt birthday anniversary annual team street st avenue ave"""
)
_FIRST_PERSON = words("i we my our me us")

table("step", {"last|previous": -1, "this": 0, "next": 1})
table("index", {"last|final": -1})
synonyms("joiner", *RANGE_JOINERS)
table(
    "portion",
    {
        "early|earlier in?": (0, 1 / 3),
        "mid|midway_through|halfway_through": (1 / 3, 2 / 3),
        "late|later in?": (2 / 3, 1),
        "the? very? start|beginning of": (0, 1 / 4),
        "the? middle of": (1 / 3, 2 / 3),
        "the? very|tail? end of": (3 / 4, 1),
        "the? first half of": (0, 1 / 2),
        "the? second|latter|last half of": (1 / 2, 1),
    },
)


# Which turn of a cycle


@rule("date", "<holiday>")
def holiday_as_an_adjective(holiday: Annual, at: Place) -> Meaning | None:
    """The verb of "I bought Christmas presents" says nothing about which Christmas."""
    is_governed = at.before() in TIME_PREPOSITIONS | {"at", "over", "for", "of", "about"}
    before_a_noun = at.after() not in AFTER_A_DAY | {"are", "were", "has", "coming"}
    return Recurring(holiday, tense=Tense.UNKNOWN) if before_a_noun and not is_governed else None


@rule("date", "<weekly>")
def weekday_in_the_news(weekly: Weekly, at: Place) -> Meaning | None:
    """A report's "police said Tuesday" may mean today, though a person's "on Tuesday" does not."""
    is_a_report = (
        at.text.istitle()
        and at.before() not in TIME_PREPOSITIONS - {"early", "late"}
        and not at.opens_sentence
        and not at.follows(_FIRST_PERSON, within=12)
        and at.tense is Tense.PAST
    )
    return Recurring(weekly, may_be_today=True) if is_a_report and reads_as_a_time(at) else None


@rule("date", "<cycle>")
def name_alone(cycle: Cycle, at: Place) -> Meaning | None:
    return Recurring(cycle) if reads_as_a_time(at) else None


@rule("date", "<step> <cycle>")
def last_this_or_next(step: int, cycle: Cycle, at: Place) -> Meaning | None:
    return None if step == 0 and ends_in_a_verb(at) else Recurring(cycle, step)


@rule("date", "<step> w / e")
def abbreviated_weekend(step: int) -> Meaning:
    """Alone, "w/e" is as often "whatever"."""
    return Recurring(WEEKEND, step)


@rule("date", "this|the? past <cycle>", "<cycle:weekly> just? gone")
def the_past_one(cycle: Cycle) -> Meaning:
    return Recurring(cycle, tense=Tense.PAST)


@rule("date", "this|the? coming|upcoming <cycle>")
def the_coming_one(cycle: Cycle) -> Meaning:
    return Recurring(cycle, tense=Tense.FUTURE)


@rule("date", "<cycle:weekly> last")
def weekday_last(cycle: Cycle, at: Place) -> Meaning | None:
    return Recurring(cycle, -1) if at.after() in CLAUSE_ENDS else None


@rule("date", "the? <cycle> before last")
def the_one_before_last(cycle: Cycle) -> Meaning:
    return Recurring(cycle, -2)


@rule("date", "the? <cycle> after next")
def the_one_after_next(cycle: Cycle) -> Meaning:
    return Recurring(cycle, 2)


# Days of the month


@rule("date", "the? <day:ordinal>")
def day_of_the_month(day: int, at: Place) -> Meaning | None:
    """Matches "on the 19th", but not "on the 19th floor" or "she was the first"."""
    introduced = at.before() in TIME_PREPOSITIONS and at.before() != "in"
    introduced |= at.before() in SCHEDULING and at.last_key == "ORDINAL"
    in_figures, has_article = at.last_key == "ORDINAL", at.key == "the"
    if not in_figures and at.after() == "INTEGER":
        return None
    evidence = introduced + in_figures + has_article
    return _monthly(day, at) if evidence >= 2 and (introduced or day > 3) else None


@rule("date", "<_weekday> ,? the? <day:ordinal>")
def weekday_and_day(day: int, at: Place) -> Meaning | None:
    """Matches "Sat 12th BBQ", but not "Friday, 2nd floor"."""
    if at.text[0].isupper() and at.last_key == "ORDINAL" and at.after() not in _RANKED:
        return Recurring(Monthly(day)) if 1 <= day <= 31 else None
    return _monthly(day, at)


def _monthly(day: int, at: Place) -> Meaning | None:
    return Recurring(Monthly(day)) if 1 <= day <= 31 and at.after() in AFTER_A_DAY else None


@rule("date", "<day> day? of <container:calendar_unit>")
def day_of_a_month(day: int, container: CalendarUnit) -> Meaning | None:
    return Within(Monthly(day), container) if container.unit is Unit.MONTH else None


@rule("date", "<day> of the month")
def day_of_some_month(day: int) -> Meaning:
    return Recurring(Monthly(day))


# With the year, or the week, spelt out


@rule("date", "the|this? <annual> ,|of|in|/? <year>")
def with_its_year(annual: Annual, year: int) -> Meaning:
    return Within(annual, Years(year))


@rule("date", "<year:full_year> /? <annual>")
def year_first(year: int, annual: Annual, at: Place) -> Meaning | None:
    return None if ends_in_a_verb(at) else Within(annual, Years(year))


@rule("date", "<annual> of|/? <year:two_digits>")
def with_a_clipped_year(annual: Annual, year: int, at: Place) -> Meaning | None:
    """Matches "Feb/97" and "3 Mar 09", but not the "10" of "on 3 March 10 people came".

    Where the figures could be a day, `name_alone` reads them as one and wins as the earlier rule.
    """
    marked = at.before() == "in" or at.parts["year"].start > at.parts["annual"].end
    could_be_a_count = 10 <= year <= 31 and not marked and at.after() not in SENTENCE_ENDS
    return None if could_be_a_count else Within(annual, Years(year))


@rule("date", "the? <cycle> ,|of|in? <container:calendar_unit>")
@rule("date", "<container:calendar_unit> ,|in|on|around? <cycle>")
def inside_a_calendar_unit(cycle: Cycle, container: CalendarUnit, at: Place) -> Meaning | None:
    """Matches "March last year" and "next week on Friday"."""
    fits = container.unit is (Unit.WEEK if isinstance(cycle, Weekly) else Unit.YEAR)
    return Within(cycle, container) if fits and not ends_in_a_verb(at) else None


# Parts of a period


@rule("index", "<ordinal>")
def index_from_the_start(ordinal: int) -> int | None:
    return ordinal - 1 if 1 <= ordinal <= 5 else None


@rule("point", "the? <index> <weekly> of|in <date>")
def nth_weekday(index: int, weekly: Weekly, date: Meaning) -> Meaning:
    return Within(weekly, date, index)


@rule("point", "the? <index> week of|in <date>")
def nth_week(index: int, date: Meaning) -> Meaning:
    return Within(Weekly(0, days=7), date, index)


@rule("point", "the? <index> day of <date>")
def first_or_last_day(index: int, date: Meaning) -> Meaning | None:
    return {0: Portion(date, 0, 0), -1: Portion(date, 1, 1)}.get(index)


@rule(
    "point",
    "earlier|later this|in_the <unit:calendar_word>",
    "the? rest of this|the <unit:calendar_word>",
)
def rest_of_this_unit(unit: Unit, at: Place) -> Meaning:
    return Remainder(unit, ahead=at.key != "earlier")


@rule("point", "<portion> the? <date>")
def part_of_a_period(portion: tuple[float, float], date: Meaning) -> Meaning:
    return Portion(date, *portion)


@rule("point", "end <month>", "end <month> <year>")
def end_of_a_month(month: int, at: Place, year: int | None = None) -> Meaning | None:
    """Matches "till end Aug", but not "classes end Aug"."""
    whole = Recurring(Months(month)) if year is None else Within(Months(month), Years(year))
    return Portion(whole, 3 / 4, 1) if at.before() in TIME_PREPOSITIONS else None


@rule("point", "<portion> <year:two_digits>")
def part_of_a_clipped_year(portion: tuple[float, float], year: int, at: Place) -> Meaning | None:
    """Matches "in early 21", but not "I was late 20 times"."""
    is_a_year = at.before() in ("in", "since") and at.after() in CLAUSE_ENDS
    return Portion(Years(year), *portion) if is_a_year else None


@rule("point", "<portion> the? <unit:calendar_word>")
def part_of_this_unit(portion: tuple[float, float], unit: Unit, at: Place) -> Meaning | None:
    """Matches "the end of the month", but not "the end of year 9"."""
    return None if at.after() == "INTEGER" else Portion(CalendarUnit(unit, 0), *portion)
