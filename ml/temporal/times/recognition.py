"""Find the mentions of time in a text, and what the words around each one say about it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from ml.temporal.times.expression import Role
from ml.temporal.times.grammar import GRAMMAR
from ml.temporal.times.lexicon import RANGE_JOINERS, words
from ml.temporal.times.meanings import (
    NOT_A_DATE,
    Duration,
    Elapsed,
    Ends,
    FromEvent,
    Meaning,
)
from ml.temporal.times.tense import Tense, tense_around
from ml.temporal.times.tokens import SENTENCE_ENDS, Token, tokenise

_LONGEST_ANCHOR = 6
_ANCHOR_ENDS = SENTENCE_ENDS | words(", ; : ( ) - and but so when because which today now")
_BEFORE_A_PREPOSITION = words("about around roughly like the last back maybe")


@dataclass(frozen=True, slots=True)
class Mention:
    """Offsets are in code points. `joined` marks the second date of "May to July"."""

    start: int
    end: int
    meaning: Meaning
    tense: Tense
    role: Role
    sentence: int
    joined: bool
    anchor: tuple[int, int] | None


def recognise(text: str) -> list[Mention]:
    tokens = tokenise(text)
    sentences = list(accumulate(token.key in SENTENCE_ENDS for token in tokens))
    mentions: list[Mention] = []
    previous_end = None
    for start, end, meaning in _phrases(tokens):
        joiner = None if previous_end is None else _joiner(text, tokens, previous_end, start)
        mentions.append(
            Mention(
                start=tokens[start].start,
                end=tokens[end - 1].end,
                meaning=meaning,
                tense=tense_around(tokens, start, end),
                role=_role(meaning, tokens, start, joiner),
                sentence=sentences[start],
                joined=joiner is not None,
                anchor=_anchor(meaning, tokens, end),
            )
        )
        previous_end = end
    return mentions


def _phrases(tokens: Sequence[Token]) -> Iterator[tuple[int, int, Meaning]]:
    for start, end, meaning in GRAMMAR.scan("time", tokens):
        if isinstance(meaning, Ends):
            yield start, meaning.joiner, meaning.first
            yield meaning.joiner + 1, end, meaning.last
        elif isinstance(meaning, Meaning) and meaning is not NOT_A_DATE:
            yield start, end, meaning


def _joiner(text: str, tokens: Sequence[Token], previous_end: int, start: int) -> str | None:
    """The word that makes a pair of two mentions, if nothing else comes between them."""
    if start == previous_end:  # A hyphen between words is not a token.
        return "-" if text[tokens[start].start - 1] == "-" else None
    key = tokens[previous_end].key
    return key if start == previous_end + 1 and key in RANGE_JOINERS else None


def _role(meaning: Meaning, tokens: Sequence[Token], start: int, joiner: str | None) -> Role:
    match meaning:
        case Elapsed():
            return "elapsed"
        case Duration():
            return "duration"
        case FromEvent():
            return "offset"
    if joiner not in (None, "and", "or"):
        return "until"
    lead = [token.key for token in tokens[max(start - 3, 0) : start + 1]]
    for key in reversed(lead[:-1] if lead[-1] != "since" else lead):
        if key in ("since", "from"):
            return "since"
        if key in ("until", "through"):
            return "until"
        if key not in _BEFORE_A_PREPOSITION:
            break
    return "at"


def _anchor(meaning: Meaning, tokens: Sequence[Token], end: int) -> tuple[int, int] | None:
    """The words that name the event of "3 weeks after my surgery"."""
    if not (
        isinstance(meaning, FromEvent) or (isinstance(meaning, Elapsed) and meaning.names_event)
    ):
        return None
    last = end
    while last < min(end + _LONGEST_ANCHOR, len(tokens)) and tokens[last].key not in _ANCHOR_ENDS:
        last += 1
    return (tokens[end].start, tokens[last - 1].end) if last > end else None
