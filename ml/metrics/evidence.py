"""The evidence that annotators agree on: the intersection of Appendix A.2."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, product

import numpy as np

from ml.metrics.cases import Case, Highlights
from ml.metrics.chunking import has_words
from ml.timeline import Span

SIMILAR = 0.60  # cosine

Embed = Callable[[Sequence[str]], np.ndarray]  # texts to unit vectors, a row for each


def agreed_evidence(case: Case, embed: Embed) -> list[str]:
    """What any two annotators both highlighted, or all that a sole annotator did."""
    annotators = [marks for marks in case.highlights if _texts(case.posts, marks)]
    if len(annotators) == 1:
        return _distinct(_texts(case.posts, annotators[0]))
    found: list[str] = []
    for one, other in combinations(annotators, 2):
        found += _overlaps(case.posts, one, other)
        found += _shorter_of_similar(_texts(case.posts, one), _texts(case.posts, other), embed)
    return _distinct(found)


def _texts(posts: Sequence[str], highlights: Highlights) -> list[str]:
    texts = (span.of(posts[place]) for place, spans in highlights.items() for span in spans)
    return [text.strip() for text in texts if has_words(text)]


def _overlaps(posts: Sequence[str], one: Highlights, other: Highlights) -> Iterator[str]:
    for place in one.keys() & other.keys():
        for a, b in product(one[place], other[place]):
            if has_words(shared := Span(max(a.start, b.start), min(a.end, b.end)).of(posts[place])):
                yield shared.strip()


def _shorter_of_similar(one: Sequence[str], other: Sequence[str], embed: Embed) -> Iterator[str]:
    for row, column in np.argwhere(embed(one) @ embed(other).T >= SIMILAR):
        yield min(one[row], other[column], key=lambda text: (len(text), text))


def _distinct(texts: Sequence[str]) -> list[str]:
    """Sorted first, so that the annotators' order does not decide which spelling stays."""
    return list({" ".join(text.casefold().split()): text for text in sorted(texts)}.values())
