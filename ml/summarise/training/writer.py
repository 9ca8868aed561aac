"""Tunes the default language model to write the case note's sentences."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForCausalLM, AutoTokenizer

from ml.analysis.reader import Reader
from ml.runtime.adapters import add_adapters, trained_weights
from ml.runtime.gguf_conversion import as_quantised, save_adapter
from ml.runtime.hub import model_folder
from ml.summarise.aspects import COURSE, LEAST_TO_GUESS, Aspect, affinities
from ml.summarise.prompts import as_answer, note_prompt
from ml.summarise.training.examples import Example
from ml.summarise.training.tuning import batches_by_length, tune
from ml.timeline import Progress

RANK = 8
TUNED_SHARE = 2 / 3  # of the layers, from the top; the others need no backward pass
LEARNING_RATE = 1e-3
BATCH_SIZE = 4
TOPIC_WEIGHT = 3  # The answer's first token decides its heading.

Pair = tuple[list[int], list[int]]  # the tokens of a prompt and of its answer


def train_writer(
    examples: Sequence[Example], base: str, reader: Reader, target: Path, progress: Progress
) -> None:
    torch.manual_seed(0)
    tokeniser = AutoTokenizer.from_pretrained(model_folder(base))
    pairs = [_tokens(example, _guess(example, reader), tokeniser) for example in examples]
    network = _adapted(base)
    batches = batches_by_length(pairs, lambda pair: sum(map(len, pair)), BATCH_SIZE)
    tune(network, batches, lambda batch: _loss(network, batch), LEARNING_RATE, progress)
    weights = {name: weight.detach().numpy() for name, weight in trained_weights(network).items()}
    save_adapter(weights, network.config.to_dict(), base, target)


def _guess(example: Example, reader: Reader) -> Aspect | None:
    """The encoder's own guess, right or wrong, so that the model learns how far to trust it."""
    misled = not example.note and torch.rand(1) < 0.5  # The encoder is rarely fooled by these.
    if misled or example.aspect in COURSE:
        return example.aspect
    each = [affinities(reader.read(excerpt)) for excerpt in example.excerpts]
    best = max(each[0], key=lambda aspect: sum(found[aspect] for found in each))
    return best if max(found[best] for found in each) >= LEAST_TO_GUESS else None


def _tokens(example: Example, guess: Aspect | None, tokeniser: Any) -> Pair:
    messages = note_prompt(example.excerpts, guess, tuned=True).messages
    prompt = tokeniser.apply_chat_template(list(map(asdict, messages)), add_generation_prompt=True)
    answer = tokeniser.encode(as_answer(example.aspect, example.note), add_special_tokens=False)
    return prompt["input_ids"], [*answer, tokeniser.eos_token_id]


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
    weights = torch.tensor([1 if n else TOPIC_WEIGHT for _, a in batch for n in range(len(a))])
    logits = network.lm_head(torch.cat(answering))
    return (nn.functional.cross_entropy(logits, answers, reduction="none") * weights).mean()
