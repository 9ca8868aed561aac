"""The names of things that come round again: "Friday", "May", "May 3rd", "Christmas"."""

from ml.temporal.times import lexicon
from ml.temporal.times.cycles import WEEKEND, MonthDay, Months, Weekly
from ml.temporal.times.grammar.homonyms import ends_in_a_verb
from ml.temporal.times.grammar.registry import include, rule, table
from ml.temporal.times.lexicon import LABELS, MEASURES
from ml.temporal.times.patterns import Place
from ml.temporal.times.tense import Tense

table("month", lexicon.MONTHS | lexicon.SHORT_MONTHS)
table("weekday", lexicon.WEEKDAYS | lexicon.SHORT_WEEKDAYS)
table("weekly", {"weekend": WEEKEND})
table("holiday", lexicon.HOLIDAYS)
table("annual", lexicon.SEASONS)
table("annual", {f"q{number + 1}": Months(3 * number + 1, 3) for number in range(4)})
table("annual", {"fall|autumn semester|term": Months(9, 4), "spring semester|term": Months(1, 5)})
include("annual", "holiday", "month_day")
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
    if at.text in ("may", "march") and at.before() in ("i", "we", "you", "they"):
        return None
    return None if _figures_are_a_year(at) else MonthDay(month, day)


def _figures_are_a_year(at: Place) -> bool:
    """As in "in Feb 11", where a day would take "on", and "was there Sept 08", with its zero."""
    if len(at.last_text) != 2 or at.before() == "on" or "INTEGER" in (at.after(), at.after(2)):
        return False
    is_padded = at.last_text.startswith("0")
    if at.before() == "in":
        return is_padded or at.tense.looks_back
    return is_padded and at.tense is Tense.PAST


@rule("month_day", "<day> of|/|day_of? <month>")
def day_then_month(day: int, month: int, at: Place) -> MonthDay | None:
    return None if ends_in_a_verb(at) or _has_a_day_after_it(at) else MonthDay(month, day)


def _has_a_day_after_it(at: Place) -> bool:
    """As in "Level 1 June 7" and "Module 2 April 25-26", where the first figure is no day."""
    following = [at.after(distance) for distance in (1, 2, 3)]
    if following == ["INTEGER", "-", "INTEGER"]:
        is_short = len(at.tokens.texts[at.end]) <= 2
        return is_short and at.key == "INTEGER" and at.after(4) not in ("am", "pm")
    return at.before() in LABELS and at.after() in ("INTEGER", "ORDINAL")


@rule("annual", "<_weekday> ,? <month_day>", "<month_day> ,? <_weekday>")
def date_with_its_weekday(month_day: MonthDay, at: Place) -> MonthDay | None:
    return None if at.last_text in ("sat", "sun") else month_day
