"""Cut a post into tokens, so that rules need not think about case, spacing or spelling."""

import re
from dataclasses import dataclass
from itertools import accumulate
from string import digits

from ml.temporal.times.lexicon import MONTHS, SHORT_MONTHS, SHORT_WEEKDAYS
from ml.temporal.times.spelling import STANDARD_SPELLING

SENTENCE_ENDS = frozenset(".!?\n")

_SHAPES = {
    "TRIPLE": r"[0-9]{1,4} (?:/[0-9]{1,2}/|-[0-9]{1,2}-|\.[0-9]{1,2}\.) [0-9]{1,4}",
    "PAIR": r"[0-9]{1,4} / [0-9]{1,4}",
    "CLOCK": r"[0-2]?[0-9] (?::[0-5][0-9]){1,2}",
    "ORDINAL": r"[0-9]{1,3} (?:st|nd|rd|th) \b",
    "DECADE": r"(?:[12][0-9])?[0-9]0 '?s \b",
    "DECIMAL": r"[0-9]{1,3} \. [0-9]{1,2}",
    "INTEGER": r"[0-9]{1,4}",
}
_SHAPE = re.compile("|".join(f"(?P<{name}>{form})" for name, form in _SHAPES.items()), re.VERBOSE)


def _not_after(names: list[str]) -> str:
    return "".join(rf"(?<!\b{name}\.)" for name in names)


_TITLES = ["st", "dr", "mr", "mrs", "ms"]
_ABBREVIATIONS = [*SHORT_MONTHS, *SHORT_WEEKDAYS, "tues", "thur", "thurs", "approx", "wks"]
_ABBREVIATIONS.remove("may")

# What no alternative matches is dropped: spaces, the hyphen of "mid-June", the stop of "Feb. 3".
# Each alternative gives up or keeps all that it scans, so no character is read many times.
_TOKEN = re.compile(
    rf"""(?![ ]) (
        [a-z]++ (?=[ ,;]) | ,                                   # most tokens, so tried first
      | (?:https?://|www\.)\S+ | [@\#]\w+ | [$£€][0-9][0-9,.]*  # never dates, whatever is inside
      | to-(?:day|night|morrow)\b | week-end\b | [xbv]-(?:mas|day)\b | [ap]\.m\b\.?
      | (?:{"|".join([*MONTHS, *SHORT_MONTHS])}) (?=[0-9])      # "Feb14", but not "B12"
      | [^\W\d_]\w*
      | '(?<=\w')(?:s|ve|ll|d|m|re|t)\b
      | (?=[0-9]) (?: 2(?:k[0-9]{{2}}|day|n[iy][a-z]+|m[or]{{1,5}}[awz]?)\b
                    | (?:{"|".join(_SHAPES.values())}) (?![0-9]|[/.:][0-9]|,[0-9]{{3}}\b)
                    | [0-9]+ (?:[/.:,][0-9]+)* )
      | \. {_not_after(_TITLES)} (?: {_not_after(_ABBREVIATIONS)} | (?=\s(?-i:[A-Z])) )
      | - (?<=[0-9](?:st|nd|rd|th|am|pm)-) (?=[0-9])            # "19th-20th", "9am-5pm"
      | - (?<![^\W\d]-) (?![^\W\d]) | -(?<!\w-) | -(?!\w)
      | [^\s.-] | \n
    )""",
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Tokens:
    """A text's tokens, as parallel lists: an object for each would treble the time taken.

    `keys` are what patterns match: a standard spelling, or in capitals the shape of a figure.
    """

    keys: list[str]
    texts: list[str]
    starts: list[int]
    ends: list[int]

    def key(self, index: int) -> str:
        """Beyond the edges of the text, every key reads as a line break."""
        return self.keys[index] if 0 <= index < len(self.keys) else "\n"

    def span(self, start: int, end: int) -> tuple[int, int]:
        """The offsets in the text of the tokens from `start` up to `end`."""
        return self.starts[start], self.ends[end - 1]


def tokenise(text: str) -> Tokens:
    straightened = text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    gaps_and_tokens = _TOKEN.split(straightened)
    offsets = list(accumulate(map(len, gaps_and_tokens)))
    texts = gaps_and_tokens[1::2]
    keys = [
        _key_of_figure(word) if word[0] in digits else STANDARD_SPELLING.get(word, word)
        for word in map(str.lower, texts)
    ]
    return Tokens(keys, texts, starts=offsets[0:-1:2], ends=offsets[1::2])


def _key_of_figure(token: str) -> str:
    if shape := _SHAPE.fullmatch(token):
        return shape.lastgroup or token
    return STANDARD_SPELLING.get(token, token)
