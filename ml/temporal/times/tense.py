"""Whether the clause around an expression looks back or ahead, judged from its nearest verb."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto

from ml.temporal.times.lexicon import DETERMINERS, words
from ml.temporal.times.tokens import SENTENCE_ENDS, Token

_REACH = 16  # Tokens searched on each side; the bound keeps tagging linear.


class Tense(Enum):
    PAST = auto()
    PERFECT = auto()  # "have been": begun in the past and still true
    PRESENT = auto()
    FUTURE = auto()
    UNKNOWN = auto()

    @property
    def looks_back(self) -> bool:
        return self in (Tense.PAST, Tense.PERFECT)


_IRREGULAR_PAST = words(
    """was were wasn wasnt weren werent had hadn hadnt did didn didnt couldn couldnt went came got
    took gave saw said told made felt left lost found began broke bought brought thought knew met
    ran sat slept spent spoke woke wrote ate drank drove fell flew forgot heard held kept paid
    sent stood threw won wore became caught fought rang swam sang quit split born dx dxd gone done
    taken seen given eaten spoken written known drunk gotten begun broken remember"""
)
_AHEAD = words(
    """will 'll wont gonna shall due scheduled rescheduled booked planned postponed upcoming
    planning hoping hopefully dreading expecting countdown soon"""
)
_AHEAD_IN_PAIRS = {
    ("won", "'t"),
    ("going", "to"),
    ("about", "to"),
    ("looking", "forward"),
    ("see", "you"),
    ("'t", "wait"),
    ("cant", "wait"),
    ("waiting", "for"),
    *((verb, "to") for verb in words("plan want hope need have has supposed meant set")),
    *((verb, "to") for verb in words("moved pushed changed bumped delayed")),
}
_PRESENT = words(
    """am is are 'm 're im isn isnt aren arent have has 've ive do does don dont can cant start
    starts starting begin begins go goes going come comes coming leave leaves leaving see seeing
    get gets getting finish finishes end ends move moving meet meeting open opens turn turns
    return returns take takes need needs want wants hope wish join watch tune"""
)
_HAVE = words("have has 've ive haven havent hasn hasnt")
_BE = words("am is are 'm 're im be being get getting feel feeling")
_BETWEEN_AUXILIARY_AND_VERB = words(
    "'t not never just only already now really been so very still also finally basically"
)
_NOT_PAST = words(
    """need feed speed weed seed indeed bleed proceed succeed exceed shed hundred tired excited
    scared worried bored depressed stressed exhausted terrified limited united red bed med"""
)
_CLAUSE_ENDS = SENTENCE_ENDS | words("; but because although though")


def tense_around(tokens: Sequence[Token], start: int, end: int) -> Tense:
    """The tense that governs `tokens[start:end]`."""
    if start and tokens[start - 1].key == "since":
        return Tense.PERFECT
    for index in _nearest_first(tokens, start, end):
        if tense := _tense_at(tokens, index):
            return tense
    return Tense.UNKNOWN


def _nearest_first(tokens: Sequence[Token], start: int, end: int) -> Iterator[int]:
    """The clause backwards, since a date usually follows its verb, and then forwards."""
    backwards = range(start - 1, max(start - _REACH, 0) - 1, -1)
    forwards = range(end, min(end + _REACH, len(tokens)))
    for side in (backwards, forwards):
        for index in side:
            if tokens[index].key in _CLAUSE_ENDS:
                break
            yield index


def _tense_at(tokens: Sequence[Token], index: int) -> Tense | None:
    word = tokens[index].key
    following = tokens[index + 1].key if index + 1 < len(tokens) else ""
    if word in _AHEAD or (word, following) in _AHEAD_IN_PAIRS:
        return Tense.FUTURE
    if word == "been":
        return Tense.PAST if _auxiliary(tokens, index) in ("had", "'d") else Tense.PERFECT
    if word in _IRREGULAR_PAST or (word.endswith("ed") and word not in _NOT_PAST):
        auxiliary = _auxiliary(tokens, index)
        if auxiliary in _HAVE:
            return Tense.PERFECT
        # "Be admitted" and "a packed train" are participles, which leave the tense open.
        return None if auxiliary in _BE or auxiliary in DETERMINERS else Tense.PAST
    if word in _PRESENT and _auxiliary(tokens, index) not in _TENSELESS_AFTER:
        return Tense.PRESENT
    return None


def _auxiliary(tokens: Sequence[Token], index: int) -> str:
    """The word before a verb, passing over negation and adverbs."""
    before = (token.key for token in reversed(tokens[max(index - 3, 0) : index]))
    return next((word for word in before if word not in _BETWEEN_AUXILIARY_AND_VERB), "")


# In "had to go", "was going" and "the start", it is another word that carries the tense.
_TENSELESS_AFTER = DETERMINERS | _IRREGULAR_PAST | _AHEAD | _HAVE | words("to started stopped")
