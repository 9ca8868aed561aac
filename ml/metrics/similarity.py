"""Sentence embeddings, by which annotators' highlights are matched."""

from collections.abc import Sequence

import numpy as np

from ml.metrics.pretrained import Tokens, loading
from ml.runtime.hub import model_folder


class SpanEncoder:
    def __init__(self, model: str) -> None:
        from sentence_transformers import SentenceTransformer

        with loading(model, "sentence similarity"):
            self.tokens = Tokens(model)
            self.network = SentenceTransformer(str(model_folder(model)), local_files_only=True)
        self.tokens.limit = min(self.tokens.limit, self.network.max_seq_length or self.tokens.limit)
        self._vectors: dict[str, np.ndarray] = {}

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        """A unit vector for each text. One too long for the model is the mean of its parts."""
        unseen = {t: self.tokens.readable_parts(t) for t in texts if t not in self._vectors}
        if unseen:
            every_part = [part for parts in unseen.values() for part in parts]
            vectors = iter(self.network.encode(every_part, show_progress_bar=False))
            for text, parts in unseen.items():
                mean = np.mean([next(vectors) for _ in parts], axis=0)
                self._vectors[text] = mean / np.linalg.norm(mean)
        return np.array([self._vectors[text] for text in texts])
