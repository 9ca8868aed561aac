"""Tunes the default inference model to tell a case note's true clauses from its false ones."""

import random
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch
from safetensors.torch import save_file
from torch import Tensor

from ml.runtime.adapters import add_adapters, trained_weights
from ml.runtime.nli import ADAPTER_RANK, ENTAILMENT, EntailmentModel
from ml.summarise.checking import are_supported
from ml.summarise.training.examples import Example
from ml.summarise.training.tuning import batches_by_length, tune
from ml.timeline import Progress

LAST_PHRASE = re.compile(r"(?:, | and | but | though | because | after | while )(?!.*,)[^,]*$")
TUNED_SHARE = 0.5  # of the layers, from the top
LEARNING_RATE = 1e-3
BATCH_SIZE = 8
VARIED = 0.25  # share of the notes that are also shortened, and given another's ending


class Claim(NamedTuple):
    premise: str
    text: str
    supported: bool


def train_checker(examples: Sequence[Example], base: str, target: Path, progress: Progress) -> None:
    torch.manual_seed(0)
    nli = EntailmentModel(base)
    network: Any = nli.network.model.requires_grad_(False)
    encoder = network.base_model.encoder
    for layer in encoder.layer[-round(TUNED_SHARE * len(encoder.layer)) :]:
        add_adapters(layer, ADAPTER_RANK)
    network.to(nli.network.device)
    claims = list(_claims(examples))
    batches = batches_by_length(claims, lambda c: len(c.premise) + len(c.text), BATCH_SIZE)
    tune(network, batches, lambda batch: _loss(nli, batch), LEARNING_RATE, progress)
    save_file({name: w.detach().half() for name, w in trained_weights(encoder).items()}, target)


def checker_scores(examples: Sequence[Example], nli: EntailmentModel) -> dict[str, float]:
    """The shares of the notes, and of the wrong ones, that the whole check lets through."""
    notes = are_supported([([e.excerpt], e.note) for e in examples if e.note], nli)
    wrong = are_supported([([e.excerpt], e.wrong) for e in examples], nli)
    return {"true passed": sum(notes) / len(notes), "false passed": sum(wrong) / len(wrong)}


def _claims(examples: Sequence[Example]) -> Iterator[Claim]:
    rng, notes = random.Random(0), [example.note for example in examples if example.note]
    for example in examples:
        yield Claim(example.excerpt, example.wrong, False)
        if example.note:
            yield Claim(example.excerpt, example.note, True)
        if LAST_PHRASE.search(example.note) and rng.random() < VARIED:
            start = LAST_PHRASE.sub("", example.note)
            yield Claim(example.excerpt, start, True)
            # The writer's commonest fault is a true start with an invented ending.
            if ending := LAST_PHRASE.search(rng.choice(notes)):
                yield Claim(example.excerpt, start + ending[0], False)


def _loss(nli: EntailmentModel, batch: Sequence[Claim]) -> Tensor:
    premises, texts, supported = map(list, zip(*batch, strict=True))
    network: Any = nli.network.model
    tokens = nli.network.tokenizer(premises, texts, padding=True, return_tensors="pt")
    logits = network(**tokens.to(network.device)).logits[:, nli.columns]
    odds = logits[:, ENTAILMENT] - logits[:, ENTAILMENT + 1 :].logsumexp(-1)
    truth = torch.tensor(supported, dtype=odds.dtype, device=odds.device)
    return torch.nn.functional.binary_cross_entropy_with_logits(odds, truth)
