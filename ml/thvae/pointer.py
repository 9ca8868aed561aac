"""Copying: attention over the encoder's states, and the gate between copying and generating."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import pad

from ml.thvae.text import END

LONGEST_MATCH = 4
CUES = LONGEST_MATCH + 1


class Source(NamedTuple):
    """M words that can be copied: whole sentences or phrases, end to end, with no padding."""

    words: Tensor  # (M,)
    states: Tensor  # (M, H)
    allowed: Tensor  # (B, M), or (1, M) for all rows alike


def copy_cues(previous: Tensor, source_words: Tensor) -> Tensor:
    """What the words so far (B, T) say about each source word, as (B, T, M, CUES).

    Cue n marks the source words that come after the last n words written, within their sentence.
    The last cue marks words that are already written. Attention could learn all this from the
    states, but not from little text in little time.
    """
    follows = previous[..., None] == source_words.roll(1)
    in_sentence = follows & (previous != END)[..., None]
    cues = [follows]
    for _ in range(LONGEST_MATCH - 1):
        cues.append(in_sentence & pad(cues[-1], (1, 0, 1, 0))[:, :-1, :-1])
    cues.append((previous[..., None] == source_words).cumsum(1) > 0)
    return torch.stack(cues, dim=-1)


def sentence_means(source: Source) -> Tensor:
    """For each source word, the mean state of its sentence, as (M, H)."""
    sentence = (source.words.roll(1) == END).cumsum(0) - 1
    states = source.states.float()
    sums = torch.zeros_like(states).index_add(0, sentence, states)
    return sums[sentence] / sentence.bincount()[sentence, None]


class Pointer(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.word_key = nn.Linear(width, width, bias=False)
        # Means differ little between sentences until they are standardised.
        self.sentence_key = nn.Sequential(
            nn.BatchNorm1d(width), nn.Linear(width, width, bias=False)
        )
        self.query = nn.Linear(2 * width, width)
        self.cue_weights = nn.Linear(width, CUES)
        self.gate = nn.Linear(2 * width + CUES, 1)

    def forward(
        self, states: Tensor, gist: Tensor, cues: Tensor, source: Source
    ) -> tuple[Tensor, Tensor]:
        """Attention (B, T, M) and the chance of copying (B, T). `states`, `gist`: (B, T, H)."""
        keys = self.word_key(source.states) + self.sentence_key(sentence_means(source))
        queries = self.query(torch.cat([states, gist], dim=-1)) / keys.shape[-1] ** 0.5
        cues = cues.float()
        scores = (queries @ keys.T).float() + (cues @ self.cue_weights(states)[..., None])[..., 0]
        attention = scores.masked_fill(~source.allowed[:, None], -1e9).softmax(-1)
        found = [states, attention @ keys, (attention[..., None, :] @ cues)[..., 0, :]]
        return attention, self.gate(torch.cat(found, dim=-1))[..., 0].float().sigmoid()
