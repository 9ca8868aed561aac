"""Turns segments into BART's tokens: sentences first, then passages short enough to train on."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from tokenizers import Tokenizer

from ml.analysis.sentences import split_sentences
from ml.runtime.hub import model_folder
from ml.thvae.segments import Segment

START, PAD, END, UNKNOWN = range(4)  # BART's special tokens
LONGEST_SENTENCE = 96  # tokens

Tokens = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Passage:
    """One or more sentences of a segment. END closes each sentence and each key phrase."""

    words: Tokens
    key_words: Tokens


class Vocabulary:
    def __init__(self, bart: str) -> None:
        self._tokenizer = Tokenizer.from_file(str(model_folder(bart) / "tokenizer.json"))
        self._tokenizer.no_truncation()
        self._tokenizer.encode_special_tokens = True  # A post may well contain "</s>".

    def encode(self, text: str) -> Tokens:
        # The leading space gives a word the same tokens alone as within a sentence.
        return (*self._tokenizer.encode(f" {text}", add_special_tokens=False).ids, END)

    def decode(self, tokens: Sequence[int]) -> str:
        return str(self._tokenizer.decode(list(tokens))).strip()

    def sentences(self, segment: Segment) -> list[Passage]:
        """Every sentence of the segment, with the key phrases that it contains."""
        phrases = {part for phrase in segment.key_phrases for part in _sentence_texts(phrase)}
        return [
            Passage(words, tuple(chain(*map(self.encode, _phrases_in(text, phrases)))))
            for sentence in _sentence_texts(segment.text)
            for text, words in self._short_pieces(sentence)
        ]

    def _short_pieces(self, text: str) -> Iterator[tuple[str, Tokens]]:
        words = self.encode(text)
        if len(words) <= LONGEST_SENTENCE:
            yield text, words
            return
        middle = text.rfind(" ", 0, len(text) // 2) + 1 or len(text) // 2
        yield from self._short_pieces(text[:middle].strip())
        yield from self._short_pieces(text[middle:].strip())


def join_sentences(sentences: Iterable[Passage], most_tokens: int) -> list[Passage]:
    """Passages that hold all the sentences in order. An overlong sentence stands alone."""
    passages: list[Passage] = []
    for sentence in sentences:
        if passages and len(passages[-1].words) + len(sentence.words) <= most_tokens:
            last = passages[-1]
            passages[-1] = Passage(last.words + sentence.words, last.key_words + sentence.key_words)
        else:
            passages.append(sentence)
    return passages


def _sentence_texts(text: str) -> list[str]:
    return [" ".join(span.of(text).split()) for span in split_sentences(text)]


def _phrases_in(sentence: str, phrases: Iterable[str]) -> list[str]:
    """The phrases found as whole words, in the sentence's order, with overlapping ones merged."""
    found = sorted(
        match.span()
        for phrase in phrases
        if phrase in sentence
        for match in re.finditer(rf"(?<!\w){re.escape(phrase)}(?!\w)", sentence)
    )
    merged: list[tuple[int, int]] = []
    for start, end in found:
        if merged and start < merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return [sentence[start:end] for start, end in merged]
