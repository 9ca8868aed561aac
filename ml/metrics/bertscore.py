"""BERTScore's recall (Zhang et al. 2020), and MHIC_sem, which is built on it."""

from collections.abc import Callable, Sequence
from statistics import fmean

import numpy as np

from ml.errors import ModelUnavailableError
from ml.metrics.chunking import chunks
from ml.metrics.pretrained import Tokens, load_network, loading

TEXTS_PER_BATCH = 16

TokenVectors = Callable[[Sequence[str]], list[np.ndarray]]  # for each text, (tokens, width)


def bertscore_recall(reference: np.ndarray, candidate: np.ndarray) -> float:
    """The mean over reference tokens of the nearest candidate token's cosine, given unit rows.

    Swapping the arguments gives BERTScore's precision.
    """
    return float((reference @ candidate.T).max(axis=1).mean())


def mhic_sem(
    token_vectors: TokenVectors, evidence: Sequence[str], sentences: Sequence[str]
) -> float | None:
    if not evidence or not sentences:
        return None
    candidates = token_vectors(sentences)
    return fmean(
        max(bertscore_recall(reference, candidate) for candidate in candidates)
        for reference in token_vectors(evidence)
    )


class TokenEncoder:
    def __init__(self, model: str, layer: int) -> None:
        from transformers import AutoModel

        with loading(model, "BERTScore"):
            self.tokens = Tokens(model)
            self.network = load_network(AutoModel, model)
        if not 1 <= layer <= self.network.config.num_hidden_layers:
            raise ModelUnavailableError(f"The model {model} has no layer {layer} for BERTScore.")
        self.layer = layer

    def token_vectors(self, texts: Sequence[str]) -> list[np.ndarray]:
        """For each text, a unit vector per token, without the model's start and end markers."""
        room = self.tokens.limit - self.tokens.tokenizer.num_special_tokens_to_add()
        parts = [chunks([text], lambda t: self.tokens.count(_spaced(t)), room) for text in texts]
        by_length = sorted(
            {part for of_text in parts for part in of_text}, key=lambda p: (len(p), p)
        )
        vectors: dict[str, np.ndarray] = {}
        for start in range(0, len(by_length), TEXTS_PER_BATCH):
            batch = by_length[start : start + TEXTS_PER_BATCH]
            vectors.update(zip(batch, self._encode(batch), strict=True))
        return [np.concatenate([vectors[part] for part in of_text]) for of_text in parts]

    def _encode(self, texts: Sequence[str]) -> list[np.ndarray]:
        from torch.nn.functional import normalize

        inputs = self.tokens.tokenizer(
            [_spaced(text) for text in texts],
            padding=True,
            return_special_tokens_mask=True,
            return_tensors="pt",
        ).to(self.network.device)
        is_text = inputs.pop("special_tokens_mask") == 0
        states = self.network(**inputs, output_hidden_states=True).hidden_states[self.layer]
        rows = zip(normalize(states, dim=-1), is_text, strict=True)
        return [row[kept].cpu().numpy() for row, kept in rows]


def _spaced(text: str) -> str:
    """RoBERTa spells a first word differently unless a space comes before it."""
    return f" {text}"
