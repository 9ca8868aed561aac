"""Runs the network over posts and returns its raw judgements."""

import os
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import islice

import numpy as np
import onnxruntime

from ml.analysis.bundle import Bundle
from ml.analysis.sentences import split_sentences
from ml.analysis.windows import WindowMaker, neighbours
from ml.timeline import Span

POSTS_IN_FLIGHT = 256


@dataclass(frozen=True)
class SentenceReading:
    span: Span
    topics: np.ndarray  # (topics,) probability that the sentence is about each
    statuses: np.ndarray  # (topics, statuses) probabilities, given that it is
    mood: float
    salience: float
    meaning: np.ndarray  # (width,) unit vector
    token_offsets: list[tuple[int, int]]  # within the sentence
    key_tokens: np.ndarray  # (tokens,) probability of being in a key phrase


class Reader:
    """Reads one window at a time on each core.

    That needs no padding, and 8-bit arithmetic would otherwise let a post's findings depend on
    the posts that shared its batch.
    """

    def __init__(self, bundle: Bundle) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(
            bundle.onnx_file(), options, providers=["CPUExecutionProvider"]
        )
        self._windows = WindowMaker(bundle.encoder_folder())

    def read_all(self, texts: Iterable[str]) -> Iterator[list[SentenceReading]]:
        remaining = iter(texts)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            while some := list(islice(remaining, POSTS_IN_FLIGHT)):
                yield from pool.map(self.read, some)

    def read(self, text: str) -> list[SentenceReading]:
        spans = split_sentences(text)
        encodings = self._windows.tokenise([span.of(text) for span in spans])
        sentences = [pair for pair in zip(spans, encodings, strict=True) if len(pair[1])]
        readings = []
        for run in neighbours([len(tokens) for _, tokens in sentences]):
            window = self._windows.window([tokens.ids for _, tokens in sentences[run]])
            inputs = {"token_ids": window.token_ids[None], "membership": window.membership[None]}
            topics, statuses, moods, salience, key_tokens, meanings = (
                output[0] for output in self._session.run(None, inputs)
            )
            topics, key_tokens, statuses = _sigmoid(topics), _sigmoid(key_tokens), softmax(statuses)
            readings += [
                SentenceReading(
                    span=span,
                    topics=topics[row],
                    statuses=statuses[row],
                    mood=float(moods[row]),
                    salience=float(salience[row]),
                    meaning=meanings[row],
                    token_offsets=tokens.offsets,
                    key_tokens=key_tokens[window.membership[row] > 0],
                )
                for row, (span, tokens) in enumerate(sentences[run])
            ]
        return readings


# scipy has both of these, but importing it takes as long as reading a small file.
def softmax(logits: np.ndarray) -> np.ndarray:
    weights = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(weights / weights.sum(-1, keepdims=True))


def _sigmoid(logits: np.ndarray) -> np.ndarray:
    return np.asarray(1 / (1 + np.exp(-logits)))
