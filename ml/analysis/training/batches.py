"""Packs labelled posts into padded tensors of inputs and targets."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
import torch
from torch import Tensor

from ml.analysis.topics import STATUSES, TOPICS, Status
from ml.analysis.training.corpus import LabelledPost, LabelledSentence
from ml.analysis.windows import WindowMaker, neighbours

BATCH_TOKENS = 1024
UNLABELLED = -1
FULL_STOP = 1012  # in BERT's vocabulary
TOPIC_COLUMNS = {topic: column for column, topic in enumerate(TOPICS)}


@dataclass(frozen=True)
class Sentence:
    """A tokenised sentence with its targets, which are `UNLABELLED` where nothing is known."""

    token_ids: list[int]
    key_tokens: list[int]
    topics: np.ndarray
    statuses: np.ndarray
    meaning: np.ndarray  # what the encoder made of it before training


@dataclass(frozen=True)
class Passage:
    """Sentences of one post that fit a window."""

    sentences: list[Sentence]
    mood: float | None

    def __len__(self) -> int:
        return sum(len(sentence.token_ids) for sentence in self.sentences)


@dataclass(frozen=True)
class Batch:
    """Shapes use B windows, P passages, S sentences and T tokens."""

    token_ids: Tensor  # (B, T)
    membership: Tensor  # (B, S, T)
    key_tokens: Tensor  # (B, T)
    topics: Tensor  # (B, S, topics)
    statuses: Tensor  # (B, S, topics)
    meanings: Tensor  # (B, S, width)
    passages: Tensor  # (B, P, S): which sentences make up each passage with a known mood
    moods: Tensor  # (B, P)


def to_passages(
    posts: Sequence[LabelledPost], meanings: dict[str, np.ndarray], maker: WindowMaker
) -> list[Passage]:
    passages = []
    for post in posts:
        sentences = [_with_targets(each, meanings[each.text], maker) for each in post.sentences]
        sentences = [sentence for sentence in sentences if sentence.token_ids]
        for run in neighbours([len(sentence.token_ids) for sentence in sentences]):
            passages.append(Passage(sentences[run], post.mood))
    return passages


def epoch(passages: Sequence[Passage], maker: WindowMaker, rng: random.Random) -> list[Batch]:
    """Every passage once, in batches of windows of like length."""
    windows = sorted(_windows(passages, rng), key=lambda window: sum(map(len, window)))
    groups: list[list[list[Passage]]] = [[]]
    for window in windows:
        if (len(groups[-1]) + 1) * (sum(map(len, window)) + 2) > BATCH_TOKENS and groups[-1]:
            groups.append([])
        groups[-1].append(window)
    rng.shuffle(groups)
    return [_collate(group, maker) for group in groups]


def _windows(passages: Sequence[Passage], rng: random.Random) -> Iterator[list[Passage]]:
    short = []
    for passage in passages:
        if (
            passage.sentences[0].topics[0] != UNLABELLED
            and len(passage) > 60
            and rng.random() < 0.2
        ):
            # Search also meets sentences cut out of their posts.
            yield from ([Passage([sentence], mood=None)] for sentence in passage.sentences)
        elif len(passage) < 40 and rng.random() < 0.3:
            short.append(passage)
        else:
            yield [passage]
    # Strangers share a window, which teaches that a topic does not spread to its neighbours.
    rng.shuffle(short)
    remaining = iter(short)
    while window := list(islice(remaining, rng.randint(2, 4))):
        if rng.random() < 0.5 and all(_is_labelled_sentence(passage) for passage in window[:2]):
            window[:2] = [_run_on([passage.sentences[0] for passage in window[:2]])]
        yield window


def _is_labelled_sentence(passage: Passage) -> bool:
    return len(passage.sentences) == 1 and passage.sentences[0].topics[0] != UNLABELLED


def _run_on(sentences: list[Sentence]) -> Passage:
    """Join sentences without their full stops, as people in distress often write."""
    tokens = [
        pair
        for sentence in sentences
        for pair in zip(sentence.token_ids, sentence.key_tokens, strict=True)
        if pair[0] != FULL_STOP
    ]
    statuses = np.ma.masked_equal([sentence.statuses for sentence in sentences], UNLABELLED)
    joined = Sentence(
        token_ids=[token for token, _ in tokens],
        key_tokens=[is_key for _, is_key in tokens],
        topics=np.max([sentence.topics for sentence in sentences], axis=0),
        statuses=statuses.min(axis=0).filled(UNLABELLED),  # "present" comes first
        meaning=np.mean([sentence.meaning for sentence in sentences], axis=0),
    )
    return Passage([joined], mood=None)


def _with_targets(sentence: LabelledSentence, meaning: np.ndarray, maker: WindowMaker) -> Sentence:
    [tokens] = maker.tokenise([sentence.text])
    topics = np.full(len(TOPICS), UNLABELLED if sentence.topics is None else 0, np.float32)
    statuses = np.full(len(TOPICS), UNLABELLED, np.int64)
    for topic, status in (sentence.topics or {}).items():
        topics[TOPIC_COLUMNS[topic]] = 0.5 if status is Status.UNCLEAR else 1
        if status in STATUSES:
            statuses[TOPIC_COLUMNS[topic]] = STATUSES.index(status)
    key_tokens = [
        UNLABELLED
        if sentence.key_phrases is None
        else any(phrase.start <= start < phrase.end for phrase in sentence.key_phrases)
        for start, _ in tokens.offsets
    ]
    return Sentence(tokens.ids, key_tokens, topics, statuses, meaning)


def _collate(group: list[list[Passage]], maker: WindowMaker) -> Batch:
    rows = [[sentence for passage in window for sentence in passage.sentences] for window in group]
    inputs = [maker.window([sentence.token_ids for sentence in row]) for row in rows]
    key_tokens = [[UNLABELLED, *(k for s in row for k in s.key_tokens), UNLABELLED] for row in rows]
    return Batch(
        token_ids=_padded([window.token_ids for window in inputs], 0),
        membership=_padded([window.membership for window in inputs], 0),
        key_tokens=_padded([np.array(row, np.float32) for row in key_tokens], UNLABELLED),
        topics=_padded([np.stack([s.topics for s in row]) for row in rows], UNLABELLED),
        statuses=_padded([np.stack([s.statuses for s in row]) for row in rows], UNLABELLED),
        meanings=_padded([np.stack([s.meaning for s in row]) for row in rows], 0),
        passages=_padded([_rated_passages(window) for window in group], False),
        moods=_padded([np.array([p.mood or 0 for p in window], np.float32) for window in group], 0),
    )


def _rated_passages(window: list[Passage]) -> np.ndarray:
    owners = np.repeat(range(len(window)), [len(passage.sentences) for passage in window])
    return np.stack([(owners == n) & (p.mood is not None) for n, p in enumerate(window)])


def _padded(arrays: Sequence[np.ndarray], filler: float) -> Tensor:
    shape = np.max([array.shape for array in arrays], axis=0)
    stacked = np.full((len(arrays), *shape), filler, arrays[0].dtype)
    for row, array in zip(stacked, arrays, strict=True):
        row[tuple(map(slice, array.shape))] = array
    return torch.from_numpy(stacked)
