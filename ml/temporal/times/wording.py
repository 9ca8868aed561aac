"""Ranges of days in words."""

from datetime import date

from ml.temporal.times.lexicon import MONTH_NAMES
from ml.temporal.times.periods import Period

_MOST_DAYS_IN_ONE_YEAR = 550


def describe_range(earliest: date | None, latest: date | None) -> str:
    """Word a range no more precisely than it is known: "14 March 2024", "about March 2024"."""
    if earliest is None or latest is None:
        return "date unknown"
    period = Period(earliest, latest)
    middle = period.middle
    match period.precision:
        case "day":
            return f"{middle.day} {_month(middle)} {middle.year}"
        case "week":
            return f"about {middle.day} {_month(middle)} {middle.year}"
        case "month":
            return f"about {_month(middle)} {middle.year}"
        case "season":
            first_year = "" if earliest.year == latest.year else f" {earliest.year}"
            return f"about {_month(earliest)}{first_year} to {_month(latest)} {latest.year}"
        case _ if period.days <= _MOST_DAYS_IN_ONE_YEAR:
            return f"about {middle.year}"
        case _:
            return f"about {earliest.year} to {latest.year}"


def _month(day: date) -> str:
    # strftime would follow the server's locale, and the words around it are English.
    return MONTH_NAMES[day.month - 1].capitalize()
