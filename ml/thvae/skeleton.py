"""The skeleton baseline (§4.2): it expands the key phrases of a sentence into a sentence."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from ml.thvae.batches import Batch
from ml.thvae.decoder import Decoder, Losses
from ml.thvae.encoder import GRUEncoder, average_pool
from ml.thvae.pointer import Source
from ml.thvae.presets import Preset
from ml.thvae.stretches import Stretch
from ml.thvae.text import PAD
from ml.thvae.writing import write_sentence

MOST_ADDED_TOKENS = 32


class Skeleton(nn.Module):
    """TH-VAE's decoder, given the encoded key phrases in place of latents."""

    def __init__(self, preset: Preset) -> None:
        super().__init__()
        self.preset = preset
        self.decoder = Decoder(preset)
        self.encoder = GRUEncoder(self.decoder.bart.width, preset.width)

    def forward(self, batch: Batch) -> Losses:
        reconstruction, copy_free = self.decoder.reconstruct(batch.words, *self._read(batch))
        return Losses(reconstruction, copy_free, kl=reconstruction.new_zeros(0))

    def objective(self, losses: Losses, passages: int, progress: float) -> Tensor:
        return losses.reconstruction

    def write(self, stretches: Sequence[Stretch]) -> list[list[int]]:
        """A sentence for each stretch that has key phrases, from its fullest skeleton."""
        device = self.decoder.slot_positions.device
        return [
            write_sentence(
                self.decoder,
                *self._read(Batch.of([sentence], device)),
                most_tokens=len(sentence.key_words) + MOST_ADDED_TOKENS,
            )
            for stretch in stretches
            for sentence in stretch.shortlist(1)
            if sentence.key_words
        ]

    def _read(self, batch: Batch) -> tuple[Tensor, Source]:
        """The pooled skeletons (B, P, H), and their words, each for its own sentence to copy."""
        is_word = batch.key_words != PAD
        lengths = is_word.sum(1)
        states = self.encoder(self.decoder.bart.embed(batch.key_words), lengths)
        rows = torch.arange(len(lengths), device=lengths.device)
        is_own = rows[:, None] == rows.repeat_interleave(lengths)
        source = Source(batch.key_words[is_word], states[is_word], is_own)
        return average_pool(states, lengths, self.preset.slots), source
