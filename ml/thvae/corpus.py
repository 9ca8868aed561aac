"""The passages that a model trains on, and those held out to measure it."""

import hashlib
import random
from collections.abc import Sequence
from dataclasses import dataclass

from ml.errors import ExplainedError
from ml.thvae.presets import Preset
from ml.thvae.segments import Timeline
from ml.thvae.text import Passage, Vocabulary, join_sentences

FEWEST_PASSAGES, FEWEST_HELD_OUT = 12, 4
HELD_OUT_SHARE, MOST_HELD_OUT_TOKENS = 0.1, 6000
# Little text is cut into shorter passages, to have at least about this many.
WANTED_PASSAGES = 32


@dataclass(frozen=True, slots=True)
class Corpus:
    training: list[Passage]
    held_out: list[Passage]

    def fingerprint(self) -> str:
        return hashlib.sha256(repr((self.training, self.held_out)).encode()).hexdigest()


def build_corpus(kind: str, timelines: Sequence[Timeline], preset: Preset, seed: int) -> Corpus:
    vocabulary = Vocabulary(preset.bart)
    segments = [vocabulary.sentences(segment) for timeline in timelines for segment in timeline]
    if kind == "skeleton":
        segments = [[_with_skeleton(one, vocabulary) for one in segment] for segment in segments]
    else:
        tokens = sum(len(sentence.words) for segment in segments for sentence in segment)
        most_tokens = min(preset.passage_tokens, tokens // WANTED_PASSAGES)
        segments = [join_sentences(segment, most_tokens) for segment in segments]

    segments = _without_repeats(segments)
    passages = [passage for segment in segments for passage in segment]
    if len(passages) < FEWEST_PASSAGES:
        raise ExplainedError(
            f"There is too little text to train on: it takes at least {FEWEST_PASSAGES} different "
            f"sentences, and these timelines give {len(passages)}. Add posts or timelines."
        )
    mean_length = sum(len(passage.words) for passage in passages) / len(passages)
    wanted = int(min(len(passages) * HELD_OUT_SHARE, MOST_HELD_OUT_TOKENS / mean_length))
    wanted = max(wanted, FEWEST_HELD_OUT)
    corpus = _hold_out(segments, wanted, seed)
    if len(corpus.held_out) < max(wanted // 2, FEWEST_HELD_OUT):  # The segments are few and long.
        return _hold_out([[passage] for passage in passages], wanted, seed)
    return corpus


def _with_skeleton(sentence: Passage, vocabulary: Vocabulary) -> Passage:
    """A sentence without key phrases still teaches the language, from its longest word."""
    if sentence.key_words:
        return sentence
    longest = max(vocabulary.decode(sentence.words).split(), key=len, default="")
    return Passage(sentence.words, vocabulary.encode(longest.strip('.,;:!?"()') or longest))


def _without_repeats(segments: list[list[Passage]]) -> list[list[Passage]]:
    """A repeated passage could otherwise be both trained on and held out."""
    first_seen: dict[tuple[int, ...], tuple[int, Passage]] = {}
    for index, segment in enumerate(segments):
        for passage in segment:
            first_seen.setdefault(passage.words, (index, passage))
    distinct: list[list[Passage]] = [[] for _ in segments]
    for index, passage in first_seen.values():
        distinct[index].append(passage)
    return distinct


def _hold_out(groups: list[list[Passage]], wanted: int, seed: int) -> Corpus:
    corpus = Corpus(training=[], held_out=[])
    for group in random.Random(seed).sample(groups, len(groups)):
        fits = len(corpus.held_out) + len(group) <= wanted
        (corpus.held_out if fits else corpus.training).extend(group)
    return corpus
