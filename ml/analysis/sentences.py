"""Cuts a post into sentences short enough to be quoted."""

import re
from collections.abc import Iterator

import sentencex

from ml.timeline import Span

LONGEST_SENTENCE = 320  # code points
# A line break ends a thought in a post, with or without a full stop.
LINE = re.compile(r"[^\r\n]+")
CLAUSE_BREAK = re.compile(r"[.!?;,:…—]\s|--|\s(?=(?:and|but|so|because) )")


def split_sentences(text: str) -> list[Span]:
    """Ordered spans that cover everything in `text` but white space."""
    spans: list[Span] = []
    for line in LINE.finditer(text):
        ends = [found["end_index"] for found in sentencex.get_sentence_boundaries("en", line[0])]
        start = line.start()
        for end in [*(line.start() + end for end in ends), line.end()]:
            spans.extend(_quotable_pieces(text, start, end))
            start = end
    return spans


def _quotable_pieces(text: str, start: int, end: int) -> Iterator[Span]:
    while start < end:
        stop = end if end - start <= LONGEST_SENTENCE else _best_break(text, start)
        piece = text[start:stop]
        if piece.strip():
            yield Span(stop - len(piece.lstrip()), start + len(piece.rstrip()))
        start = stop


def _best_break(text: str, start: int) -> int:
    earliest, latest = start + LONGEST_SENTENCE // 3, start + LONGEST_SENTENCE
    if clause := CLAUSE_BREAK.search(text, earliest, latest):
        return clause.end()
    return text.rfind(" ", earliest, latest) + 1 or latest
