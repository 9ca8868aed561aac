"""Cut a post into tokens, so that rules need not think about case, spacing or spelling."""

import re
from typing import NamedTuple

from ml.temporal.times.lexicon import MONTHS, SHORT_MONTHS, SHORT_WEEKDAYS, words
from ml.temporal.times.spelling import STANDARD_SPELLING

SENTENCE_ENDS = frozenset(".!?\n")

_ABBREVIATIONS = {*SHORT_MONTHS, *SHORT_WEEKDAYS} - {"may"} | words(
    "tues thur thurs st dr mr mrs ms approx wk wks mo mos yr yrs hr hrs"
)
_MONTH = "|".join([*MONTHS, *SHORT_MONTHS])

# Each alternative is bounded or keeps all that it scans, so no character is read many times.
_TOKEN = re.compile(
    rf"""
      (?P<OPAQUE>   (?:https?://|www\.)\S+ | [@\#]\w+ | [$£€][0-9][0-9,.]* )
    | (?P<joined>   to-(?:day|night|morrow)\b | week-end\b | [xb]-(?:mas|day)\b | [ap]\.m\b\.? )
    | (?P<word>     (?:{_MONTH})(?=[0-9]) | [^\W\d_]\w* | 2(?:day|ni[a-z]+|m[or]+w?)(?<!2mo)\b
                  | (?<=\w)['’](?:s|ve|ll|d|m|re|t)\b )
    | (?P<TRIPLE>   [0-9]{{1,4}} (?P<mark>[-/.]) [0-9]{{1,2}} (?P=mark) [0-9]{{1,4}}
                    (?![0-9]|[/.][0-9]) )
    | (?P<PAIR>     [0-9]{{1,4}} / [0-9]{{1,4}} (?![0-9]|[/.][0-9]) )
    | (?P<CLOCK>    [0-2]?[0-9] (?::[0-5][0-9]){{1,2}} (?![0-9]) )
    | (?P<ORDINAL>  [0-9]{{1,3}} (?:st|nd|rd|th)\b )
    | (?P<DECADE>   (?:[12][0-9])?[0-9]0 ['’]?s\b )
    | (?P<DECIMAL>  [0-9]{{1,3}} \. [0-9]{{1,2}} (?![0-9]|\.[0-9]) )
    | (?P<INTEGER>  [0-9]{{1,4}} (?![0-9]|[/.:][0-9]|,[0-9]{{3}}\b) )
    | (?P<FIGURES>  [0-9]+ (?:[/.:,][0-9]+)* )
    | (?P<hyphen>   (?<=[^\W\d])-(?=\w) | (?<=\w)-(?=[^\W\d]) )
    | (?P<symbol>   \S | \n )
    """,
    re.VERBOSE | re.IGNORECASE,
)


class Token(NamedTuple):
    """`key` is what patterns match: a standard spelling, or in capitals the shape of a figure."""

    key: str
    text: str
    start: int
    end: int


def tokenise(text: str) -> list[Token]:
    tokens: list[Token] = []
    for found in _TOKEN.finditer(text):
        shape, written = found.lastgroup or "", found[0]
        if shape == "hyphen" or (written == "." and _ends_abbreviation(tokens, text, found.end())):
            continue
        key = shape if shape.isupper() else _standard(written, shape)
        tokens.append(Token(key, written, *found.span()))
    return tokens


def _standard(written: str, shape: str) -> str:
    word = written.lower().replace("’", "'")
    if shape == "joined":
        word = word.replace("-", "").replace(".", "")
    return STANDARD_SPELLING.get(word, word)


def _ends_abbreviation(tokens: list[Token], text: str, end: int) -> bool:
    """True of the stop in "Feb. 3" and "Dr. Shah", but not of the one in "in Feb. Then"."""
    previous = tokens[-1].text.lower() if tokens else ""
    if previous not in _ABBREVIATIONS:
        return False
    return previous in ("st", "dr", "mr", "mrs", "ms") or not text[end + 1 : end + 2].isupper()
