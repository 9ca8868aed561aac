"""Tunes the default language model to write the case note's clauses."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForCausalLM, AutoTokenizer

from ml.runtime.adapters import add_adapters, trained_weights
from ml.runtime.gguf_conversion import as_quantised, save_adapter
from ml.runtime.hub import model_folder
from ml.summarise.prompts import as_answer, clause_prompt
from ml.summarise.training.examples import Example
from ml.summarise.training.tuning import batches_by_length, tune
from ml.timeline import Progress

RANK = 8
MOST_EXAMPLES = 960  # about 40 minutes on two cores
TUNED_SHARE = 2 / 3  # of the layers, from the top; the others need no backward pass
LEARNING_RATE = 1.5e-3
BATCH_SIZE = 6
TOPIC_WEIGHT = 2  # of the token before the line break, which decides the heading

Pair = tuple[list[int], list[int]]  # the tokens of a prompt and of its answer


def train_writer(examples: Sequence[Example], base: str, target: Path, progress: Progress) -> None:
    torch.manual_seed(0)
    tokeniser = AutoTokenizer.from_pretrained(model_folder(base))
    pairs = [_tokens(example, tokeniser) for example in examples[:MOST_EXAMPLES]]
    network = _adapted(base)
    batches = batches_by_length(pairs, lambda pair: sum(map(len, pair)), BATCH_SIZE)
    tune(network, batches, lambda batch: _loss(network, batch), LEARNING_RATE, progress)
    weights = {name: weight.detach().numpy() for name, weight in trained_weights(network).items()}
    save_adapter(weights, network.config.to_dict(), base, target)


def _tokens(example: Example, tokeniser: Any) -> Pair:
    prompt = clause_prompt(example.excerpt, tuned=True).messages
    answer = f" {as_answer(example.aspect, example.note)}\n"
    return tokeniser.encode(prompt), tokeniser.encode(answer)


def _adapted(base: str) -> Any:
    """Trained on the rounded weights that it will run on, the adapter makes up for the rounding."""
    network: Any = AutoModelForCausalLM.from_pretrained(model_folder(base), dtype=torch.float32)
    layers = network.requires_grad_(False).model.layers
    for layer in layers.modules():
        if isinstance(layer, nn.Linear):
            layer.weight.copy_(torch.from_numpy(as_quantised(layer.weight.numpy())))
    for layer in layers[-round(TUNED_SHARE * len(layers)) :]:
        add_adapters(layer, RANK)
    return network


def _loss(network: Any, batch: Sequence[Pair]) -> Tensor:
    rows = [torch.tensor(prompt + answer[:-1]) for prompt, answer in batch]
    states = network.model(pad_sequence(rows, batch_first=True), use_cache=False).last_hidden_state
    answering = [states[n, len(batch[n][0]) - 1 : len(row)] for n, row in enumerate(rows)]
    answers = torch.tensor([token for _, answer in batch for token in answer])
    weights = torch.tensor(
        [TOPIC_WEIGHT if n == len(a) - 2 else 1 for _, a in batch for n in range(len(a))]
    )
    logits = network.lm_head(torch.cat(answering))
    return (nn.functional.cross_entropy(logits, answers, reduction="none") * weights).mean()
