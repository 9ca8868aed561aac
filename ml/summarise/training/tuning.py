"""The training loop that the writer and the checker share."""

import random
from collections.abc import Callable, Sequence
from typing import TypeVar

import torch
from torch import Tensor, nn

from ml.runtime.adapters import trained_weights
from ml.timeline import Progress

WARM_UP = 0.05  # share of the steps
Item = TypeVar("Item")


def batches_by_length(
    items: Sequence[Item], length: Callable[[Item], int], size: int
) -> list[list[Item]]:
    """Items of like length go together, so that little time is spent on padding."""
    ordered = sorted(items, key=length)
    batches = [ordered[start : start + size] for start in range(0, len(ordered), size)]
    random.Random(0).shuffle(batches)
    return batches


def tune(
    network: nn.Module,
    batches: Sequence[Item],
    loss: Callable[[Item], Tensor],
    learning_rate: float,
    progress: Progress,
) -> None:
    weights = list(trained_weights(network).values())
    optimiser = torch.optim.AdamW(weights, learning_rate, betas=(0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (WARM_UP * len(batches)), 1 - step / len(batches))
    )
    for step, batch in enumerate(batches, 1):
        loss(batch).backward()
        nn.utils.clip_grad_norm_(weights, 1.0, foreach=True)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        progress(step, len(batches))
