"""Cuts a text into runs, so that a template can highlight spans without handling offsets."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from ml.timeline import Span

CONTEXT = 300  # code points shown on each side of evidence in a long post


@dataclass(frozen=True)
class Run:
    text: str
    marked: bool = False  # evidence
    key: bool = False  # key phrase


def runs(
    text: str, marked: Sequence[Span], key_phrases: Sequence[Span] = (), within: Span | None = None
) -> list[Run]:
    """Spans may overlap and nest. The runs join up to exactly the text, or its part `within`."""
    within = within or Span(0, len(text))
    marks, keys = _edges(marked), _edges(key_phrases)
    found, in_marks, in_keys = [], 0, 0
    for start, end in pairwise(sorted({within.start, within.end, *marks, *keys})):
        in_marks, in_keys = in_marks + marks[start], in_keys + keys[start]
        if within.overlaps(Span(start, end)):
            found.append(Run(text[start:end], in_marks > 0, in_keys > 0))
    return found


def surroundings(text: str, marked: Sequence[Span]) -> Span:
    """The part of a post to show at first, cut between words."""
    first = min((span.start for span in marked), default=0)
    last = max((span.end for span in marked), default=CONTEXT)
    start = text.find(" ", first - CONTEXT, first) + 1 if first > 1.5 * CONTEXT else 0
    end = text.rfind(" ", last, last + CONTEXT) if len(text) > last + 1.5 * CONTEXT else len(text)
    return Span(start, end if end >= last or end == len(text) else last)


def _edges(spans: Sequence[Span]) -> Counter[int]:
    edges = Counter(span.start for span in spans)
    edges.subtract(span.end for span in spans)
    return edges
