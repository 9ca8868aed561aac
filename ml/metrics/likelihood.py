"""How probable a model finds a summary: BARTScore and perplexity."""

from functools import cache
from math import exp
from typing import Any

from ml.metrics.pretrained import Tokens, load_network, loading


class BartScorer:
    def __init__(self, model: str) -> None:
        from transformers import AutoModelForSeq2SeqLM

        with loading(model, "BARTScore"):
            self.tokens = Tokens(model)
            self.network = load_network(AutoModelForSeq2SeqLM, model)

    def score(self, source: str, target: str) -> float:
        """The mean log-probability of `target`'s tokens given `source` (Yuan et al. 2021).

        Where a text is too long, each part of the target takes its best part of the source.
        """
        sources = [self._ids(part) for part in self.tokens.readable_parts(source)]
        total, count = 0.0, 0
        for part in self.tokens.readable_parts(target):
            labels = self._ids(part)
            loss = min(self.network(ids, labels=labels).loss.item() for ids in sources)
            total -= loss * labels.numel()
            count += labels.numel()
        return total / count

    def _ids(self, text: str) -> Any:
        return self.tokens.tokenizer(text, return_tensors="pt").input_ids.to(self.network.device)


class FluencyScorer:
    def __init__(self, model: str) -> None:
        from transformers import AutoModelForCausalLM

        with loading(model, "perplexity"):
            self.tokens = Tokens(model)
            self.network = load_network(AutoModelForCausalLM, model)
        self.perplexity = cache(self._perplexity)  # Ablations repeat a timeline summary.

    def _perplexity(self, text: str) -> float:
        """Every token is scored once. Past the model's limit, the window slides by halves."""
        import torch
        from torch.nn.functional import cross_entropy

        tokenizer, limit = self.tokens.tokenizer, self.tokens.limit
        opening = tokenizer.convert_tokens_to_ids(tokenizer.bos_token or tokenizer.eos_token)
        ids = torch.tensor([opening, *self.tokens.ids(text.strip())], device=self.network.device)
        total, scored = 0.0, 1
        for stop in [*range(limit, len(ids), limit // 2), len(ids)]:
            logits = self.network(ids[None, max(0, stop - limit) : stop - 1]).logits[0]
            total += cross_entropy(
                logits[scored - stop :], ids[scored:stop], reduction="sum"
            ).item()
            scored = stop
        return exp(total / (len(ids) - 1))
