"""Dates and counts as they are written for people."""

from collections.abc import Sequence
from datetime import date


def day_in_words(day: date) -> str:
    return f"{day.day} {day:%b} {day.year}"


def days_in_words(first: date, last: date) -> str:
    """ "3 to 19 Apr 2025", leaving out what the two ends share."""
    if first == last:
        return day_in_words(last)
    if first.year != last.year:
        return f"{day_in_words(first)} to {day_in_words(last)}"
    month = "" if first.month == last.month else f" {first:%b}"
    return f"{first.day}{month} to {day_in_words(last)}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Sequence[str]) -> str:
    """ "a, b and c"."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
