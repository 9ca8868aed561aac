"""The segment representation of §3.3.1: key phrases, the weights α, the GRU encoder, Avg Pool."""

import torch
from torch import Tensor, nn
from torch.nn.functional import cosine_similarity, normalize
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from ml.thvae.bart import Bart
from ml.thvae.batches import Batch
from ml.thvae.text import END, PAD

LEAST_COSINE = 0.1
INPUT_SCALE = 0.5  # keeps the gates of a new GRU out of saturation


def cosine_weights(v: Tensor, w: Tensor, is_word: Tensor) -> Tensor:
    """α_i = cos(v, w_i) / Σ cos(v, w_i'), as (B, T), from v (B, E) and w (B, T, E).

    The paper's sum can be zero or negative, so each cosine has a floor. A zero v, which stands for
    no key phrases, weighs all words alike.
    """
    cosines = cosine_similarity(v[:, None].float(), w.float(), dim=-1)
    cosines = cosines.clamp(min=LEAST_COSINE) * is_word
    return cosines / cosines.sum(-1, keepdim=True)


def average_pool(states: Tensor, lengths: Tensor, slots: int) -> Tensor:
    """(B, T, H) to (B, P, H): the mean of each P-th of a row, leaving out its padding."""
    slot = torch.arange(slots, device=states.device)[:, None]
    position = torch.arange(states.shape[1], device=states.device)
    length = lengths[:, None, None]
    inside = ((position + 1) * slots > slot * length) & (position * slots < (slot + 1) * length)
    return (inside / inside.sum(-1, keepdim=True)).to(states.dtype) @ states


class GRUEncoder(nn.Module):
    """Reads both ways, so that the pointer can tell how a sentence goes on from its first word."""

    def __init__(self, embedding_width: int, width: int) -> None:
        super().__init__()
        self.gru = nn.GRU(embedding_width, width // 2, batch_first=True, bidirectional=True)

    def forward(self, embeddings: Tensor, lengths: Tensor) -> Tensor:
        """(B, T, E) to (B, T, H)."""
        packed = pack_padded_sequence(
            embeddings * INPUT_SCALE, lengths.cpu(), batch_first=True, enforce_sorted=False
        )
        states, _ = self.gru(packed)
        return pad_packed_sequence(states, batch_first=True, total_length=embeddings.shape[1])[0]


class KeyPhraseEncoder(nn.Module):
    def __init__(self, embedding_width: int, width: int) -> None:
        super().__init__()
        self.gru = nn.GRU(embedding_width, width, batch_first=True)
        self.to_embedding = nn.Linear(width, embedding_width, bias=False)

    def forward(self, e: Tensor, key_words: Tensor) -> Tensor:
        """v = GRU([e_1; ...; e_n]), as (B, E), from e (B, K, E). Zero without key phrases."""
        lengths = (key_words != PAD).sum(1)
        states, _ = self.gru(e * INPUT_SCALE)
        last = states[torch.arange(len(e), device=e.device), (lengths - 1).clamp(min=0)]
        # Reconstruction gives the GRU no reason to point at the key phrases, so their mean
        # embedding anchors it.
        anchor = (e * ((key_words != PAD) & (key_words != END))[..., None]).sum(1)
        v = normalize(self.to_embedding(last).float(), dim=-1) + normalize(anchor, dim=-1)
        return v * (lengths > 0)[:, None]


class SegmentEncoder(nn.Module):
    def __init__(self, embedding_width: int, width: int) -> None:
        super().__init__()
        self.key_phrases = KeyPhraseEncoder(embedding_width, width)
        self.words = GRUEncoder(embedding_width, width)

    def forward(self, batch: Batch, bart: Bart) -> Tensor:
        """s_enc = GRU([α_1 w_1; ...; α_m w_m]), as (B, T, H)."""
        is_word = batch.words != PAD
        m = is_word.sum(1)
        w = bart.embed(batch.words)
        v = self.key_phrases(bart.embed(batch.key_words), batch.key_words)
        # Times m, or the words of a long segment would shrink towards nothing.
        alpha = cosine_weights(v, w, is_word) * m[:, None]
        s_enc: Tensor = self.words(alpha[..., None] * w, m)
        return s_enc
