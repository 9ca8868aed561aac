"""Ranks a stream of sentences for every symptom at once, in memory that does not grow with it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from ml.analysis.language import is_english
from ml.analysis.reader import Reader
from ml.analysis.topics import SYMPTOMS
from ml.runtime.hub import model_folder
from ml.symptom_search.queries import Queries
from ml.symptom_search.trec import Document

BATCH = 1024
HITS_PER_QUERY = 50  # as in the paper
URL = re.compile(r"https?://\S+|www\.\S+")

MPNET = "sentence-transformers/multi-qa-mpnet-base-dot-v1"
MENTAL_ROBERTA = "mental/mental-roberta-base"

Ranking = list[tuple[str, float]]  # docno and score, best first
Scorer = Callable[[Sequence[str]], np.ndarray]  # texts to (texts, columns)


@dataclass(frozen=True)
class PaperRun:
    statements: bool
    generated: bool
    encoder: str


PAPER_RUNS = {
    "statements": PaperRun(True, False, MPNET),
    "generated": PaperRun(False, True, MPNET),
    "both": PaperRun(True, True, MPNET),
    "statements-mental": PaperRun(True, False, MENTAL_ROBERTA),
    "generated-mental": PaperRun(False, True, MENTAL_ROBERTA),
}


def rank_by_classifier(documents: Iterable[Document], reader: Reader, top: int) -> list[Ranking]:
    """Our method: the probability that a sentence is about the symptom, whatever its status."""

    def score(texts: Sequence[str]) -> np.ndarray:
        nothing = np.zeros(len(SYMPTOMS))
        return np.array(
            [
                np.max([nothing, *(sentence.topics[: len(SYMPTOMS)] for sentence in sentences)], 0)
                for sentences in reader.read_all(texts)
            ]
        )

    return _best_by_column(documents, score, len(SYMPTOMS), top)


def rank_by_similarity(
    documents: Iterable[Document], queries: Queries, encoder: str, top: int
) -> list[Ranking]:
    """The paper's method: pool the nearest sentences of each query, and sort them by cosine."""
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(str(model_folder(encoder)), local_files_only=True)

    def encode(texts: Sequence[str]) -> np.ndarray:
        return np.asarray(model.encode(list(texts), normalize_embeddings=True))

    vectors = encode([query for symptom in SYMPTOMS for query in queries[symptom]])
    nearest = iter(
        _best_by_column(
            documents, lambda texts: encode(texts) @ vectors.T, len(vectors), HITS_PER_QUERY
        )
    )
    return [
        _merged(hit for hits in islice(nearest, len(queries[symptom])) for hit in hits)[:top]
        for symptom in SYMPTOMS
    ]


def _best_by_column(
    documents: Iterable[Document], score: Scorer, columns: int, keep: int
) -> list[Ranking]:
    best = np.empty((0, columns), np.float32)
    owners = np.empty((0, columns), object)
    for batch in _english_batches(documents):
        docnos = np.array([[document.docno] for document in batch], object).repeat(columns, 1)
        best = np.concatenate([best, score([document.text for document in batch])])
        order = np.argsort(-best, axis=0, kind="stable")[:keep]
        best = np.take_along_axis(best, order, 0)
        owners = np.take_along_axis(np.concatenate([owners, docnos]), order, 0)
    return [_merged(zip(owners[:, n], best[:, n].tolist(), strict=True)) for n in range(columns)]


def _english_batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    cleaned = (Document(docno, URL.sub("", text)) for docno, text in documents)
    english = (
        document for document in cleaned if document.text.strip() and is_english(document.text)
    )
    while batch := list(islice(english, BATCH)):
        yield batch


def _merged(hits: Iterable[tuple[str, float]]) -> Ranking:
    """Each document once, at its best score."""
    ranking: dict[str, float] = {}
    for docno, score in sorted(hits, key=lambda hit: -hit[1]):
        ranking.setdefault(docno, score)
    return list(ranking.items())
