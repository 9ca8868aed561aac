"""Dates in figures: "2019", "'09", "the 90s", "3/14/21", "6/08"."""

import re

from ml.temporal.times import lexicon
from ml.temporal.times.cycles import MonthDay, Months
from ml.temporal.times.grammar.homonyms import CLAUSE_ENDS
from ml.temporal.times.grammar.registry import include, rule, table
from ml.temporal.times.lexicon import LABELS, MEASURES, SCHEDULING, TIME_PREPOSITIONS, words
from ml.temporal.times.meanings import EitherOrder, Meaning, Recurring, Series, Within, Years
from ml.temporal.times.patterns import Place

_YEARS = range(1600, 2300)
_BEFORE_A_YEAR = (TIME_PREPOSITIONS | {"of"}) - {"around", "on"}
_BEFORE_A_TITLE = words("read reading reread watched watching playing played")
_MONTH_NAMES = frozenset(lexicon.MONTHS | lexicon.SHORT_MONTHS)
_RATED = words(
    """pain mood anxiety score scored scoring rate rated rating scale level solid like feel feeling
    felt give gave bp pressure vision quiz test exam part chance odds energy sleep shot bowled"""
)
_AFTER_A_RATIO = MEASURES | _RATED | words("of a an would recommend day week month year done way")
_RATIO_IDIOMS = ("24/7", "20/20", "50/50", "9/11", "7/11")

table("decade", lexicon.DECADES)
table("full_year", {f"2k{year:02}": 2000 + year for year in range(40)})
include("year", "full_year")


@rule("full_year", "<integer>")
def four_digit_year(integer: int, at: Place) -> int | None:
    return integer if integer in _YEARS and at.after() not in MEASURES else None


@rule("two_digits", "<integer>")
def two_digits(integer: int, at: Place) -> int | None:
    is_a_count = at.after() in MEASURES or at.after() in ("am", "pm")
    return integer if len(at.text) == 2 and not is_a_count else None


@rule("full_year", "nineteen|twenty <number>", "two thousand and? <number>")
def year_in_words(number: int, at: Place) -> int | None:
    """Matches "twenty nineteen", as dictation writes it, but not "twenty one"."""
    if number > 99 or (number < 10 and at.key != "two") or at.last_key == "INTEGER":
        return None
    return None if at.after() in MEASURES else number + (1900 if at.key == "nineteen" else 2000)


@rule("year", "' <year:two_digits>")
def year_with_an_apostrophe(year: int, at: Place) -> int | None:
    is_a_height = at.before() == "INTEGER" and not at.follows(_MONTH_NAMES, within=2)
    return None if is_a_height or at.after() == "'" else year


@rule("date", "the_year? <year>")
def year_alone(year: int, at: Place) -> Meaning | None:
    if at.before() in LABELS | _BEFORE_A_TITLE or at.before() == "at":
        return None
    if at.before() == "INTEGER" and at.before(2) in LABELS:  # "Call 6555 2015"
        return None
    if at.before(2) == "at" and year >= 2100:  # "At about 2250" is a clock time.
        return None
    introduced = at.before() in _BEFORE_A_YEAR or at.key == "the"
    if year % 100 == 0 and not introduced:
        return None
    return Years(year, doubtful=not introduced)


@rule("date", "<year:two_digits>")
def year_in_two_figures(year: int, at: Place) -> Meaning | None:
    """Matches "in 06" and "since 98", but not "1 in 50"."""
    introduced = at.before() in ("in", "since") and at.before(2) not in ("INTEGER", "one")
    return (
        Years(year)
        if introduced and (year < 10 or (year > 60 and at.after() in CLAUSE_ENDS))
        else None
    )


@rule("time", "<first:full_year> <_joiner> <last:two_digits>")
def years_sharing_a_century(first: int, last: int, at: Place) -> Meaning | None:
    """Matches "2015-18"."""
    last += first // 100 * 100
    if not 0 < last - first <= 15:
        return None
    return Series((Years(first), Years(last)), (at.parts["_joiner"].start,))


@rule("time", "<year:full_year> - <month:two_digits>", "<month:two_digits> - <year:full_year>")
def month_and_year_with_a_hyphen(year: int, month: int) -> Meaning | None:
    return Within(Months(month), Years(year)) if 1 <= month <= 12 else None


@rule("decade", "'? DECADE")
def decade_in_figures(at: Place) -> int:
    return int(at.last_text.rstrip("sS'"))


@rule("date", "<decade>")
def calendar_decade(decade: int, at: Place) -> Meaning | None:
    has_article = "the" in (at.before(), at.before(2))
    return Years(decade, count=10) if decade in _YEARS or (decade < 100 and has_article) else None


@rule("date", "TRIPLE")
def three_figures(at: Place) -> Meaning | None:
    first, second, third = re.split("[-/.]", at.text)
    if at.after() in MEASURES or at.before() in LABELS:
        return None
    if len(first) == 4 and int(first) in _YEARS:
        return Within(MonthDay(int(second), int(third)), Years(int(first)))
    if len(third) != 2 and int(third) not in _YEARS:
        return None
    year = Years(int(third))
    return EitherOrder(
        month_first=Within(MonthDay(int(first), int(second)), year),
        day_first=Within(MonthDay(int(second), int(first)), year),
    )


@rule("date", "PAIR")
def year_from_summer_to_summer(at: Place) -> Meaning | None:
    """Matches "2015/16", a school year or a sporting season."""
    first, second = map(int, at.text.split("/"))
    if first not in _YEARS or second not in (first + 1, (first + 1) % 100):
        return None
    return Within(Months(7, 12), Years(first))


@rule("date", "PAIR")
def month_and_year(at: Place) -> Meaning | None:
    """Matches "03/2005" anywhere, "6/08" after "in", and "6/97" after any preposition."""
    first, second = at.text.split("/")
    month, year = (second, first) if len(first) == 4 else (first, second)
    if not 1 <= int(month) <= 12 or at.after() in _AFTER_A_RATIO - {"a", "an"}:
        return None
    clipped = len(year) == 2 and (
        at.before() == "in" or (int(year) > 31 and at.before() in TIME_PREPOSITIONS)
    )
    return Within(Months(int(month)), Years(int(year))) if clipped or int(year) in _YEARS else None


@rule("date", "<weekday> ,? PAIR", "PAIR")
def month_and_day(at: Place, weekday: int | None = None) -> Meaning | None:
    written = at.last_text
    first, second = map(int, written.split("/"))
    if weekday is None and _is_a_ratio(written, first, second, at):
        return None
    return EitherOrder(Recurring(MonthDay(first, second)), Recurring(MonthDay(second, first)))


def _is_a_ratio(written: str, first: int, second: int, at: Place) -> bool:
    """Tell "2/10 pain" and "on 1/2 a tablet" from "on 2/10"."""
    if written in _RATIO_IDIOMS and at.before() != "on":
        return True
    is_fraction = first < second <= 4
    is_rating = second in (5, 10) and first <= second + 1
    rated = at.follows(_RATED, within=6) or at.before() in LABELS
    if at.before() in ("on", "since", "until") or (at.before() in SCHEDULING and not rated):
        return at.after() in (_AFTER_A_RATIO if is_fraction else MEASURES)
    if at.after() in _AFTER_A_RATIO or rated or at.before() in ("a", "an"):
        return True
    return (is_fraction or is_rating or first == second) and not written.startswith("0")
