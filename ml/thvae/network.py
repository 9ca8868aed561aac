"""TH-VAE (§3.3, Figure 2): it learns by reconstructing segments, and writes from a sequence.

Shapes use B passages of T tokens, P slots, width H, L latent groups and M words to copy from.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from ml.thvae.batches import Batch, even_batches
from ml.thvae.decoder import Decoder, Losses
from ml.thvae.encoder import SegmentEncoder, average_pool
from ml.thvae.hierarchy import Hierarchy
from ml.thvae.pointer import Source
from ml.thvae.presets import Preset
from ml.thvae.stretches import Stretch
from ml.thvae.text import LONGEST_SENTENCE, PAD, Passage
from ml.thvae.writing import write_sentence

SHORTLIST = 4  # sentences of a stretch that can be copied from
ENCODING_BATCH = 64


class THVAE(nn.Module):
    def __init__(self, preset: Preset) -> None:
        super().__init__()
        self.preset = preset
        self.decoder = Decoder(preset)
        self.encoder = SegmentEncoder(self.decoder.bart.width, preset.width)
        self.hierarchy = Hierarchy(preset)

    def forward(self, batch: Batch, *, shuffle_latents: bool = False) -> Losses:
        """Reconstructs each passage, from the latents of another if `shuffle_latents`."""
        s_enc = self.encoder(batch, self.decoder.bart)
        lengths = (batch.words != PAD).sum(1)
        z, kl = self.hierarchy(average_pool(s_enc, lengths, self.preset.slots))
        if shuffle_latents:
            z = z.roll(1, dims=0)
        # Each passage may copy from the whole batch, so only z says which sentences are its own.
        reconstruction, copy_free = self.decoder.reconstruct(batch.words, z, _source(batch, s_enc))
        return Losses(reconstruction, copy_free, kl.sum(0))

    def objective(self, losses: Losses, passages: int, progress: float) -> Tensor:
        """-L(θ; x) of §3.3.2, with guards against collapse. `progress` runs from 0 to 1."""
        kl = losses.kl.clamp(min=self.preset.free_nats * passages).sum()
        warm_up = min(1.0, progress / self.preset.kl_warm_up)
        copy_free = self.preset.copy_free_weight * losses.copy_free
        return losses.reconstruction + warm_up * kl + copy_free

    def write(self, stretches: Sequence[Stretch]) -> list[list[int]]:
        """A sentence for each stretch, from one pass of the hierarchy over the whole timeline."""
        z, _ = self.hierarchy(torch.cat([self._pool(stretch) for stretch in stretches], dim=1))
        sources = (self._read(stretch.shortlist(SHORTLIST)) for stretch in stretches)
        return [
            write_sentence(self.decoder, own_z, source, LONGEST_SENTENCE)
            for own_z, source in zip(z.split(self.preset.slots, dim=1), sources, strict=True)
        ]

    def _pool(self, stretch: Stretch) -> Tensor:
        """Avg Pool over {s_enc_1, ..., s_enc_k} in chronological order, as (1, P, H)."""
        batches = even_batches(stretch.passages(self.preset.passage_tokens), ENCODING_BATCH)
        s_enc = torch.cat([self._read(passages).states for passages in batches])
        length = torch.tensor([len(s_enc)], device=s_enc.device)
        return average_pool(s_enc[None], length, self.preset.slots)

    def _read(self, passages: Sequence[Passage]) -> Source:
        batch = Batch.of(passages, self.decoder.slot_positions.device)
        return _source(batch, self.encoder(batch, self.decoder.bart))


def _source(batch: Batch, s_enc: Tensor) -> Source:
    is_word = batch.words != PAD
    words = batch.words[is_word]
    return Source(words, s_enc[is_word], torch.ones_like(words, dtype=torch.bool)[None])
