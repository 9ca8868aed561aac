"""Puts sentence pairs to an NLI model, each pair once and never too long for it."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from ml.metrics.chunking import TokenCounter, chunks, sentences
from ml.metrics.pretrained import Tokens, loading
from ml.runtime.nli import EntailmentModel

Pair = tuple[str, str]  # premise and claim

CHUNK_TOKENS = 60  # Appendix A.2
SPARE_TOKENS = 16  # for the model's markers and a premise's prefix


class Judge:
    def __init__(
        self,
        probabilities: Callable[[Sequence[Pair]], np.ndarray],
        count_tokens: TokenCounter,
        longest_pair: int,
    ) -> None:
        self._probabilities = probabilities
        self._count_tokens = count_tokens
        self._longest_sentence = (longest_pair - SPARE_TOKENS) // 2
        self._verdicts: dict[Pair, np.ndarray] = {}

    def sentences(self, text: str) -> list[str]:
        """The sentences of `text`, cut further where two might not fit the model together."""
        return [
            part
            for sentence in sentences(text)
            for part in chunks([sentence], self._count_tokens, self._longest_sentence)
        ]

    def chunks(self, texts: Iterable[str]) -> list[str]:
        return chunks(texts, self._count_tokens, min(CHUNK_TOKENS, self._longest_sentence))

    def probabilities(self, pairs: Sequence[Pair], label: int) -> np.ndarray:
        """The probability of `label` for each pair."""
        unseen = [pair for pair in dict.fromkeys(pairs) if pair not in self._verdicts]
        if unseen:
            unseen.sort(key=lambda pair: sum(map(len, pair)))
            self._verdicts.update(zip(unseen, self._probabilities(unseen), strict=True))
        return np.array([self._verdicts[pair][label] for pair in pairs], float)


def load_judge(model: str) -> Judge:
    with loading(model, "NLI"):
        tokens, network = Tokens(model), EntailmentModel(model)
    markers = tokens.tokenizer.all_special_tokens

    def plain(text: str) -> str:
        # People mark sarcasm with "</s>", which BART takes for the end of its input.
        for marker in markers:
            text = text.replace(marker, f"{marker[0]} {marker[1:]}")
        return text

    return Judge(
        lambda pairs: network.probabilities([(plain(a), plain(b)) for a, b in pairs]),
        lambda text: tokens.count(plain(text)),
        tokens.limit,
    )
