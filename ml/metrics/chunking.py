"""Cuts text to the sizes that a model can read, losing none of it."""

import re
from collections.abc import Callable, Iterable, Iterator

from ml.analysis.sentences import split_sentences

TokenCounter = Callable[[str], int]


def has_words(text: str) -> bool:
    return any(map(str.isalnum, text))


def sentences(text: str) -> list[str]:
    """Bare punctuation is no sentence: it contradicts nothing, so it would raise a score."""
    return [span.of(text) for span in split_sentences(text) if has_words(span.of(text))]


def chunks(texts: Iterable[str], count_tokens: TokenCounter, limit: int) -> list[str]:
    """`texts` in order, joined into chunks of at most `limit` tokens.

    A text is cut only if it is too long alone: between sentences, or failing that between words.
    """
    packed: list[str] = []
    for text in texts:
        for piece in _pieces(text.strip(), count_tokens, limit):
            if packed and count_tokens(joined := f"{packed[-1]} {piece}") <= limit:
                packed[-1] = joined
            else:
                packed.append(piece)
    return packed


def _pieces(text: str, count_tokens: TokenCounter, limit: int) -> Iterator[str]:
    if len(text) > 1 and count_tokens(text) > limit:
        parts = [span.of(text) for span in split_sentences(text)]
        for part in parts if len(parts) > 1 else _halves(text):
            yield from _pieces(part.strip(), count_tokens, limit)
    elif text:
        yield text


def _halves(text: str) -> list[str]:
    middle = len(text) // 2
    spaces = [space.start() for space in re.finditer(r"\s", text)]
    cut = min(spaces, key=lambda place: abs(place - middle), default=middle)
    return [text[:cut], text[cut:]]
