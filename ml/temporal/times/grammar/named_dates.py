"""Dates by name: months, weekdays, seasons and holidays, with their years and their parts."""

from ml.temporal.times import lexicon
from ml.temporal.times.cycles import WEEKEND, Annual, Cycle, MonthDay, Monthly, Months, Weekly
from ml.temporal.times.grammar.registry import include, rule, table
from ml.temporal.times.lexicon import DETERMINERS, MEASURES, TIME_PREPOSITIONS, words
from ml.temporal.times.periods import Unit
from ml.temporal.times.meanings import (
    CalendarUnit,
    Ends,
    Meaning,
    Portion,
    Recurring,
    Within,
    Years,
)
from ml.temporal.times.patterns import Place
from ml.temporal.times.tense import Tense
from ml.temporal.times.tokens import SENTENCE_ENDS

# Also verbs, nouns or first names, so they need more evidence than their spelling.
_AMBIGUOUS = words("may march mar jan april june august dec sep sat sun wed mon fall spring")
_ALSO_VERBS = words("may march mar")
_AFTER_MODAL_MAY = words(
    """be have not or well also just never still even seem sound help need want get go make take
    come cause mean look feel change work as i very"""
)
_CLAUSE_ENDS = SENTENCE_ENDS | words(", ; ) - and but when so because")
_AFTER_A_DAY = _CLAUSE_ENDS | words("at i we for to until or is was with after in this next")
_DAY_PARTS = words("morning afternoon evening night")

table("month", lexicon.MONTHS | lexicon.SHORT_MONTHS)
table("weekday", lexicon.WEEKDAYS | lexicon.SHORT_WEEKDAYS)
table("season", lexicon.SEASONS)
table("annual", lexicon.HOLIDAYS)
table("annual", {f"q{number + 1}": Months(3 * number + 1, 3) for number in range(4)})
table("annual", {"fall|autumn semester|term": Months(9, 4), "spring semester|term": Months(1, 5)})
table("weekly", {"weekend": WEEKEND})
table("step", {"last|previous": -1, "this": 0, "next": 1})
table("joiner", dict.fromkeys(lexicon.RANGE_JOINERS, True))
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
table("index", {"last|final": -1})
include("annual", "season", "month_day")
include("cycle", "annual", "weekly")


@rule("annual", "<month>")
def whole_month(month: int) -> Months:
    return Months(month)


@rule("weekly", "<weekday>")
def one_weekday(weekday: int) -> Weekly:
    return Weekly(weekday)


@rule("day", "<day:integer>", "the? <day:ordinal>")
def day_number(day: int, at: Place) -> int | None:
    is_a_count = at.after() in MEASURES or at.after() in ("am", "pm", "time")
    return day if 1 <= day <= 31 and not is_a_count else None


@rule("month_day", "<month> /? <day>")
def month_then_day(month: int, day: int, at: Place) -> MonthDay | None:
    if at.key in _ALSO_VERBS and at.before() in ("i", "we", "you", "to") and at.text.islower():
        return None
    written = at.tokens[at.end - 1].text
    if len(written) == 2 and written[0] == "0" and at.before() == "in" and at.after() != ",":
        return None  # "In September 08" names a year.
    return MonthDay(month, day)


@rule("month_day", "<day> of|/|day_of? <month>")
def day_then_month(day: int, month: int, at: Place) -> MonthDay | None:
    is_modal = at.tokens[at.end - 1].text == "may" and at.after() in _AFTER_MODAL_MAY
    return None if is_modal else MonthDay(month, day)


@rule("month_day", "<weekday> ,? <date:bare_month_day>")
def weekday_then_date(weekday: int, date: MonthDay) -> MonthDay:
    return date


rule("bare_month_day", "<month> <day>")(month_then_day)
rule("bare_month_day", "<day> of? <month>")(day_then_month)


@rule("date", "<cycle>")
def name_alone(cycle: Cycle, at: Place) -> Meaning | None:
    if at.end - at.start == 1 and at.key in _AMBIGUOUS and not _reads_as_a_time(at):
        return None
    if at.before() in ("a", "an") and at.after() not in words("appointment deadline start"):
        return None
    return Recurring(cycle)


def _reads_as_a_time(at: Place) -> bool:
    """Tell "in May" from "I may", and "on Sat" from "I sat"."""
    before, after = at.before(), at.after()
    if at.key in lexicon.SHORT_WEEKDAYS:
        return before in words("on since until by from") or after in _DAY_PARTS
    if at.key in lexicon.SEASONS:
        lead = at.before(2) if before == "the" else before
        return lead in TIME_PREPOSITIONS | {"of", "over"} - {"on", "from"} and after != "of"
    if at.text == "may" and after in _AFTER_MODAL_MAY or after == "'s":
        return False
    if before in TIME_PREPOSITIONS - {"on"} or before in ("of", "all"):
        return True
    capitalised = at.text[0].isupper()
    if before in ("to", "for", "and", "or", "is", "was", "'s"):
        beside_a_month = at.before(2) in lexicon.MONTHS | lexicon.SHORT_MONTHS
        return beside_a_month or (after in _CLAUSE_ENDS and (capitalised or before == "for"))
    return capitalised and at.key in _ALSO_VERBS and at.opens_sentence and after in ("was", "is")


@rule("date", "<step> <cycle>")
def last_this_or_next(step: int, cycle: Cycle, at: Place) -> Meaning | None:
    if at.tokens[at.end - 1].key == "may" and step == 0 and at.after() in _AFTER_MODAL_MAY:
        return None
    return Recurring(cycle, step)


@rule("date", "this|the? past <cycle>", "<cycle:weekly> just? gone")
def the_past_one(cycle: Cycle) -> Meaning:
    return Recurring(cycle, tense=Tense.PAST)


@rule("date", "this|the? coming|upcoming <cycle>")
def the_coming_one(cycle: Cycle) -> Meaning:
    return Recurring(cycle, tense=Tense.FUTURE)


@rule("date", "<cycle:weekly> last")
def weekday_last(cycle: Cycle, at: Place) -> Meaning | None:
    return Recurring(cycle, -1) if at.after() in _CLAUSE_ENDS else None


@rule("date", "the? <cycle> before last")
def the_one_before_last(cycle: Cycle) -> Meaning:
    return Recurring(cycle, -2)


@rule("date", "the? <cycle> after next")
def the_one_after_next(cycle: Cycle) -> Meaning:
    return Recurring(cycle, 2)


@rule("date", "the <day:ordinal>")
def day_of_the_month(day: int, at: Place) -> Meaning | None:
    """ "On the 19th", but not "on the 19th floor" or "she was the first"."""
    in_figures = at.tokens[at.end - 1].key == "ORDINAL"
    introduced = at.before() in TIME_PREPOSITIONS - {"in"} or (in_figures and day > 3)
    return Recurring(Monthly(day)) if introduced and _is_a_day(day, at) else None


@rule("date", "<weekday> ,? the? <day:ordinal>")
def weekday_and_day(weekday: int, day: int, at: Place) -> Meaning | None:
    return Recurring(Monthly(day)) if _is_a_day(day, at) else None


def _is_a_day(day: int, at: Place) -> bool:
    return 1 <= day <= 31 and at.after() in _AFTER_A_DAY | DETERMINERS


@rule("date", "the? <annual> ,|of|in|/? <year>", "<year:full_year> <annual:month_day>")
def with_its_year(annual: Annual, year: int) -> Meaning:
    return Within(annual, Years(year))


@rule("date", "<annual> of|/? <year:two_digits>")
def with_a_clipped_year(annual: Annual, year: int, at: Place) -> Meaning | None:
    """ "Feb/97" and "3 Mar 09", but not "March 3", or the "10" of "3 March 10 people came"."""
    could_be_a_count = 10 <= year <= 31 and at.tokens[at.end - 2].key not in ("of", "/")
    if could_be_a_count and not (isinstance(annual, MonthDay) and at.after() in SENTENCE_ENDS):
        return None
    if isinstance(annual, Months) and annual.count == 1 and 1 <= year <= 31:
        if at.before() != "in" and at.tokens[at.end - 2].key != "of":
            return None
    return Within(annual, Years(year))


@rule("date", "the? <cycle> ,|of|in? <container:calendar_unit>")
@rule("date", "<container:calendar_unit> ,|in|on|around? <cycle>")
def inside_a_calendar_unit(cycle: Cycle, container: CalendarUnit, at: Place) -> Meaning | None:
    """ "March last year" and "next week on Friday"."""
    if at.tokens[at.end - 1].text == "may" and at.after() in _AFTER_MODAL_MAY:
        return None
    fitting = Unit.WEEK if isinstance(cycle, Weekly) else Unit.YEAR
    return Within(cycle, container) if container.unit is fitting else None


@rule("date", "<day> of <container:calendar_unit>")
def day_of_a_month(day: int, container: CalendarUnit) -> Meaning | None:
    return Within(Monthly(day), container) if container.unit is Unit.MONTH else None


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


@rule("point", "<portion> the? <date>", "<portion> <date:current_unit>")
def part_of_a_period(portion: tuple[float, float], date: Meaning) -> Meaning:
    return Portion(date, *portion)


@rule(
    "time",
    "<first:day> <joiner> <last:day> of? <month> <year:trailing_year>?",
    "<month> <first:day> <joiner> <last:day> <year:trailing_year>?",
)
def two_days_of_one_month(
    first: int, joiner: bool, last: int, month: int, at: Place, year: int | None = None
) -> Meaning | None:
    if first >= last:
        return None
    days = MonthDay(month, first), MonthDay(month, last)
    start, end = (Recurring(day) if year is None else Within(day, Years(year)) for day in days)
    return Ends(start, end, at.parts["joiner"].start)


@rule("trailing_year", ",? <year>")
def trailing_year(year: int) -> int:
    return year
