"""Habits, rates and titles, which contain the words of a date and point to none."""

from ml.temporal.times.grammar.registry import rule
from ml.temporal.times.meanings import NOT_A_DATE, Meaning


@rule(
    "time",
    "every|each|any other|single? <_cycle>",
    "every|each <_length>",
    "every|each morning|day|night|evening at <_clock>",
    "once|twice|times|per <_length>",
    "<_length> a|per|each|every day|night|week|month|year",
    "<_length> old|older|younger",
    "no tomorrow",
    "saturday night live|fever",
    "friday night lights",
    "sunday times|telegraph|mirror|express",
    "usa|psychology today",
    "the today|tonight show",
    "good morning america|britain",
    "spring roll|rolls|onion|onions|chicken|water",
    "easter egg|eggs",
)
def lookalike() -> Meaning:
    return NOT_A_DATE
