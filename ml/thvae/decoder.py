"""p(x | z): BART's decoder layers, then the GRU decoder (§3.3.2), which generates or copies."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import pad

from ml.thvae.bart import Bart
from ml.thvae.pointer import Pointer, Source, copy_cues
from ml.thvae.presets import Preset
from ml.thvae.text import END, PAD, UNKNOWN

MEMORY_SCALE = 0.3  # keeps untrained latents from swamping BART's layers
LEAST_PROBABILITY = 1e-12


class Prediction(NamedTuple):
    generated: Tensor  # (B, T, V) log-probabilities
    attention: Tensor  # (B, T, M)
    copying: Tensor  # (B, T) probabilities


class Losses(NamedTuple):
    """Nats, summed over a batch."""

    reconstruction: Tensor  # -log p(x | z)
    copy_free: Tensor  # the same with copying switched off
    kl: Tensor  # (L,) by latent group, and empty for a model without latents


class Decoder(nn.Module):
    """The encoder's states reach only the pointer, so all that the generator knows comes from z."""

    def __init__(self, preset: Preset) -> None:
        super().__init__()
        width = preset.width
        self.word_dropout = preset.word_dropout
        self.dropout = nn.Dropout(preset.dropout)
        self.bart = Bart(preset)
        self.latent_norm = nn.LayerNorm(width)
        self.slot_positions = nn.Parameter(0.3 * torch.randn(preset.slots, width))
        self.memory = nn.Linear(width, self.bart.width)
        self.gist = nn.Linear(preset.slots * width, width)
        self.narrow = nn.Sequential(
            nn.LayerNorm(self.bart.width), nn.Linear(self.bart.width, width)
        )
        self.gru = nn.GRU(2 * width, width, batch_first=True)
        self.generator = nn.Linear(width, preset.vocabulary)
        self.pointer = Pointer(width)

        # Similar words start with similar outputs, and frequent ones start likelier (Zipf's law).
        words = torch.arange(preset.vocabulary)
        projection = torch.randn(self.bart.width, width) / (self.bart.width * width) ** 0.5
        with torch.no_grad():
            self.generator.weight.copy_(self.bart.embed(words) @ projection)
            self.generator.bias.copy_(-(words + 1).log())

    def forward(self, previous: Tensor, z: Tensor, source: Source, skip: int = 0) -> Prediction:
        """The word after each of `previous` (B, T) but its first `skip`, given z (B, P, H)."""
        cues = copy_cues(previous, source.words)[:, skip:]
        if self.training:  # A decoder that is unsure of its own past has to consult z.
            dropped = torch.rand(previous.shape, device=previous.device) < self.word_dropout
            previous = previous.masked_fill(dropped & (previous != END), UNKNOWN)
        z = self.latent_norm(z)
        fluent = self.bart(previous, MEMORY_SCALE * self.memory(z + self.slot_positions))
        gist = self.gist(z.flatten(1))[:, None].expand(-1, previous.shape[1], -1)
        states, _ = self.gru(torch.cat([self.dropout(self.narrow(fluent)), gist], dim=-1))
        states = self.dropout(states[:, skip:])
        attention, copying = self.pointer(states, gist[:, skip:], cues, source)
        return Prediction(self.generator(states).float().log_softmax(-1), attention, copying)

    def reconstruct(self, words: Tensor, z: Tensor, source: Source) -> tuple[Tensor, Tensor]:
        """-log p(x | z) of the words (B, T), with copying and without."""
        prediction = self(pad(words[:, :-1], (1, 0), value=END), z, source)
        is_rare = words >= self.generator.out_features
        generated = prediction.generated.gather(-1, words.masked_fill(is_rare, UNKNOWN)[..., None])
        generated = generated[..., 0]
        in_source = (words[..., None] == source.words) & source.allowed[:, None]
        copied = (prediction.attention * in_source).sum(-1)
        # UNKNOWN stands for a rare word only where there is no way to copy it.
        must_copy = is_rare & in_source.any(-1)
        probability = torch.lerp(generated.exp() * ~must_copy, copied, prediction.copying)
        is_word = words != PAD
        return (
            -((probability + LEAST_PROBABILITY).log() * is_word).sum(),
            -(generated * is_word).sum(),
        )
