"""How well a model reconstructs passages that it has not trained on."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import NamedTuple

import torch

from ml.thvae.batches import Batch, even_batches
from ml.thvae.storage import Network
from ml.thvae.text import Passage


@dataclass(frozen=True, slots=True)
class Report:
    """Losses are -log p(x | z) in nats per token, and KL is in nats per passage."""

    loss_before: float
    loss_after: float
    loss_with_shuffled_latents: float | None = None  # TH-VAE only
    kl_per_group: list[float] | None = None  # TH-VAE only

    def as_dict(self) -> dict[str, float | list[float]]:
        return {name: value for name, value in asdict(self).items() if value is not None}


class Measurement(NamedTuple):
    loss: float
    kl_per_group: list[float]


def measure(network: Network, passages: Sequence[Passage], **options: bool) -> Measurement:
    """In full precision, with each latent at its posterior mean, as when summarising."""
    network.eval()
    device = network.decoder.slot_positions.device
    with torch.no_grad():
        losses = [
            network(Batch.of(batch, device), **options)
            for batch in even_batches(passages, network.preset.batch_size)
        ]
    tokens = sum(len(passage.words) for passage in passages)
    kl = torch.stack([each.kl for each in losses]).sum(0) / len(passages)
    return Measurement(sum(float(each.reconstruction) for each in losses) / tokens, kl.tolist())
