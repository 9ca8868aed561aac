"""Groups passages and pads them into tensors."""

import math
import random
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from ml.thvae.text import PAD, Passage, Tokens

# Sorting within a pool this large removes most padding, yet companions change with each pass.
BATCHES_PER_POOL = 16


class Batch(NamedTuple):
    """B passages, padded with PAD."""

    words: Tensor  # (B, T)
    key_words: Tensor  # (B, K)

    @classmethod
    def of(cls, passages: Sequence[Passage], device: torch.device) -> "Batch":
        return cls(
            _padded([passage.words for passage in passages], device),
            _padded([passage.key_words for passage in passages], device),
        )


def even_batches(passages: Sequence[Passage], size: int) -> list[list[Passage]]:
    """Consecutive batches of at most `size`, with no tiny last one to upset batch norm."""
    total, count = len(passages), math.ceil(len(passages) / size)
    return [list(passages[i * total // count : (i + 1) * total // count]) for i in range(count)]


def shuffled_batches(
    passages: Sequence[Passage], size: int, order: random.Random, *, by_length: bool
) -> list[list[Passage]]:
    """One pass over the passages."""
    shuffled = order.sample(passages, len(passages))
    if by_length:
        pools = even_batches(shuffled, size * BATCHES_PER_POOL)
        shuffled = [one for pool in pools for one in sorted(pool, key=lambda p: len(p.words))]
    batches = even_batches(shuffled, size)
    order.shuffle(batches)
    return batches


def _padded(rows: Sequence[Tokens], device: torch.device) -> Tensor:
    length = max(1, *map(len, rows))
    return torch.tensor([row + (PAD,) * (length - len(row)) for row in rows], device=device)
