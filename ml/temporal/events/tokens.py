"""Cuts text into tokens spelt one way, so that "Didn't" and "didnt" both read "did not"."""

import re
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from ml.timeline import Span

# A hyphen inside a word is dropped, so that "self-harm" and "self harm" are the same.
_TOKEN = re.compile(r"\d+\.\d+\w*|\w+(?:['’]\w+)?|(?<!\S)'s\b|(?<!\w)-|-(?!\w)|[^\w\s-]|\n")
# Forums put an age and a sex after each person, in mid-clause: "my (22F) boyfriend (25M) left".
_AGE_AND_SEX = re.compile(r"[(\[](?:\d\d ?/? ?(?:[mf]|nb)|[mf] ?/? ?\d\d)[)\]]", re.IGNORECASE)
_ENDINGS = {"m": "am", "ve": "have", "re": "are", "ll": "will", "d": "would", "s": "'s"}
_PRONOUNS = {"i", "you", "he", "she", "it", "we", "they", "that", "there", "who", "what"}
_NEGATED = "do does did is are was were have has had could would should"
_SPELT_OUT = {
    **{f"{verb}{ending}": f"{verb} not" for verb in _NEGATED.split() for ending in ("nt", "n't")},
    **dict.fromkeys(["cant", "can't", "cannot"], "can not"),
    **dict.fromkeys(["wont", "won't"], "will not"),
    **dict.fromkeys(["“", "”"], '"'),
    "im": "i am",
    "ive": "i have",
    "hes": "he is",
    "shes": "she is",
    "its": "it is",
    "gonna": "going to",
    "wanna": "want to",
    "w": "with",
}


@dataclass(frozen=True, slots=True)
class Tokens:
    """Parallel lists. The parts of a contraction share the offsets of the whole."""

    words: list[str]
    starts: list[int]
    ends: list[int]

    def within(self, start: int, end: int) -> range:
        """The indexes of the tokens that begin between two offsets."""
        return range(bisect_left(self.starts, start), bisect_left(self.starts, end))

    def span(self, indexes: range) -> Span:
        return Span(self.starts[indexes[0]], self.ends[indexes[-1]])


def tokenise(text: str, correct: Callable[[str], str] = str) -> Tokens:
    words, starts, ends = [], [], []
    for found in _TOKEN.finditer(_AGE_AND_SEX.sub(lambda tag: " " * len(tag[0]), text)):
        for word in _spell_out(found[0]):
            words.append(correct(word))
            starts.append(found.start())
            ends.append(found.end())
    return Tokens(words, starts, ends)


@lru_cache(maxsize=50_000)
def _spell_out(written: str) -> tuple[str, ...]:
    word = written.lower().replace("’", "'")
    if word in _SPELT_OUT:
        return tuple(_SPELT_OUT[word].split())
    stem, _, ending = word.partition("'")
    if ending == "s" and stem in _PRONOUNS:
        return stem, "is"
    if stem and (ending == "s" or (ending in _ENDINGS and stem in _PRONOUNS)):
        return stem, _ENDINGS[ending]
    return (word,)
