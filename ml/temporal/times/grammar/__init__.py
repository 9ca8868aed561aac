"""The rules, in the language of `patterns`. Importing a module registers its rules.

The main categories, each a part of the next:

    length    "about 3 wks"
    cycle     "Friday", "May 3rd", "Christmas"
    date      "last Friday", "May 3rd 2019", "yesterday", "my 30th birthday"
    point     "late last year"
    time      "about 3 wks before last Christmas", and all else that is reported
"""

from ml.temporal.times.grammar import (  # noqa: F401
    clock,
    counts,
    day_lists,
    figures,
    lookalikes,
    named_dates,
    names,
    personal,
    quantities,
    relative,
)
from ml.temporal.times.grammar.registry import GRAMMAR

__all__ = ["GRAMMAR"]

GRAMMAR.close()
