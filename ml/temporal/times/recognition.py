"""Find the mentions of time in a text, and what the words around each one say about it."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import groupby

from ml.temporal.times.expression import Role
from ml.temporal.times.grammar import GRAMMAR
from ml.temporal.times.lexicon import RANGE_JOINERS, words
from ml.temporal.times.meanings import (
    NOT_A_DATE,
    Duration,
    Elapsed,
    FromEvent,
    Meaning,
    Series,
    TimeOfDay,
)
from ml.temporal.times.tense import Tense, tense_around
from ml.temporal.times.tokens import SENTENCE_ENDS, Tokens, tokenise

_LONGEST_LINK = 60  # Tokens between two mentions, past which they have nothing to do together.
_BACK_TO_THE_PRESENT = words("now recently lately currently")
_MERE_PUNCTUATION = words("on at @ , | )")
_LONGEST_ANCHOR = 6
_ANCHOR_ENDS = SENTENCE_ENDS | words(", ; : ( ) - and but so when because which i today now")
_AFTER_A_PREPOSITION = words("about around roughly like the back maybe")


class Link(IntEnum):
    """How closely a mention follows the one before."""

    NONE = 0
    NEXT_SENTENCE = 1
    SAME_SENTENCE = 2
    ADJACENT = 3  # "9pm on Friday"
    GLOSS = 4  # "5 May (Tues)"
    LIST = 5  # "May and July"
    RANGE = 6  # "May to July"


@dataclass(frozen=True, slots=True)
class Mention:
    """An expression that is yet to be resolved. Offsets are in code points."""

    span: tuple[int, int]
    meaning: Meaning
    tense: Tense
    link: Link
    role: Role
    anchor: tuple[int, int] | None


def recognise(text: str) -> Iterator[Mention]:
    tokens = tokenise(text)
    previous_end = None
    for start, end, meaning in _phrases(tokens):
        link = Link.NONE if previous_end is None else _link(text, tokens, previous_end, start)
        yield Mention(
            span=tokens.span(start, end),
            meaning=meaning,
            tense=tense_around(tokens, start, end),
            link=link,
            role=_role(meaning) or ("until" if link is Link.RANGE else _edge(tokens, start, end)),
            anchor=_anchor(tokens, end) if _names_event(meaning) else None,
        )
        previous_end = end


def _phrases(tokens: Tokens) -> Iterator[tuple[int, int, Meaning]]:
    for start, end, meaning in GRAMMAR.scan("time", tokens):
        if isinstance(meaning, Series):
            starts = start, *(joiner + 1 for joiner in meaning.joiners)
            yield from zip(starts, (*meaning.joiners, end), meaning.members, strict=True)
        elif isinstance(meaning, Meaning) and meaning is not NOT_A_DATE:
            yield start, end, meaning


def _link(text: str, tokens: Tokens, previous_end: int, start: int) -> Link:
    between = tokens.keys[previous_end:start]
    if not between and text[tokens.starts[start] - 1] == "-":  # "May-July" has no hyphen token.
        return Link.RANGE
    if len(between) == 1 and between[0] in RANGE_JOINERS:
        return Link.LIST if between[0] in ("and", "or") else Link.RANGE
    if between == ["("]:
        return Link.GLOSS
    if len(between) <= 2 and _MERE_PUNCTUATION.issuperset(between):
        return Link.ADJACENT
    if len(between) > _LONGEST_LINK or not _BACK_TO_THE_PRESENT.isdisjoint(between):
        return Link.NONE
    breaks = sum(is_break for is_break, _ in groupby(between, SENTENCE_ENDS.__contains__))
    return {0: Link.SAME_SENTENCE, 1: Link.NEXT_SENTENCE}.get(breaks, Link.NONE)


def _role(meaning: Meaning) -> Role | None:
    """The role, where the meaning alone settles it."""
    match meaning:
        case Elapsed():
            return "elapsed"
        case Duration():
            return "duration"
        case FromEvent():
            return "offset"
        case TimeOfDay():
            return "time_of_day"
    return None


def _edge(tokens: Tokens, start: int, end: int) -> Role:
    """Whether the preposition makes a date the start or the end of something."""
    before = (tokens.key(start - distance) for distance in (1, 2, 3))
    preposition = next((key for key in before if key not in _AFTER_A_PREPOSITION), "")
    runs_on = tokens.key(end) in RANGE_JOINERS or tokens.key(end) in ("on", "onward", "onwards")
    if "since" in (preposition, tokens.key(start)) or (preposition == "from" and runs_on):
        return "since"
    return "until" if preposition in ("until", "through") else "at"


def _names_event(meaning: Meaning) -> bool:
    return isinstance(meaning, FromEvent) or (isinstance(meaning, Elapsed) and meaning.names_event)


def _anchor(tokens: Tokens, start: int) -> tuple[int, int] | None:
    """The offsets of "my surgery" in "3 weeks after my surgery"."""
    if tokens.key(start) in ("of", "on"):
        start += 1
    end = start + 1 if tokens.key(start) == "i" else start
    while end - start < _LONGEST_ANCHOR and tokens.key(end) not in _ANCHOR_ENDS:
        end += 1
    return tokens.span(start, end) if end > start else None
