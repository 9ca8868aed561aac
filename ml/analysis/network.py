"""The network behind the analysis: a sentence encoder, a low-rank adapter and a head per task."""

from pathlib import Path
from typing import NamedTuple

from torch import Tensor, nn
from transformers import AutoModel
from transformers.utils import logging

from ml.analysis.topics import STATUSES, TOPICS
from ml.runtime.adapters import add_adapters

ADAPTER_RANK = 32


class Outputs(NamedTuple):
    """Shapes use B windows, S sentences and T tokens."""

    topics: Tensor  # (B, S, topics) logits
    statuses: Tensor  # (B, S, topics, statuses) logits
    moods: Tensor  # (B, S) from -1 to 1
    salience: Tensor  # (B, S) logit of the sentence's share in its post's mood
    key_tokens: Tensor  # (B, T) logits
    meanings: Tensor  # (B, S, width) unit vectors


class AnalysisNetwork(nn.Module):
    def __init__(self, encoder_folder: Path) -> None:
        super().__init__()
        logging.disable_progress_bar()
        logging.set_verbosity_error()
        # Dropout is slow on a CPU, so training drops words from the input instead.
        self.encoder = AutoModel.from_pretrained(
            encoder_folder, hidden_dropout_prob=0.0, attention_probs_dropout_prob=0.0
        ).requires_grad_(False)
        add_adapters(self.encoder.encoder, ADAPTER_RANK)

        width = self.encoder.config.hidden_size
        self.topic_attention = nn.Linear(width, len(TOPICS), bias=False)
        self.topic = nn.Linear(width, len(TOPICS))
        self.status = nn.Linear(width, len(STATUSES))
        self.mood = nn.Linear(width, 2)
        self.key_token = nn.Linear(width, 1)
        self.meaning = nn.Linear(width, width, bias=False)
        nn.init.zeros_(self.topic_attention.weight)
        nn.init.eye_(self.meaning.weight)

    def forward(self, token_ids: Tensor, membership: Tensor) -> Outputs:
        """Read windows (B, T), padded with 0, whose sentences are marked by (B, S, T)."""
        states = self.encoder.embeddings(token_ids)
        padding = (token_ids == 0)[:, None, None, :] * -1e4
        states = self.encoder.encoder(states, attention_mask=padding).last_hidden_state
        sentences = membership @ states / membership.sum(-1, keepdim=True).clamp(min=1)

        # Each topic attends to its own words, so one clause of a long sentence is enough,
        # and "I sleep well but cry a lot" gets two statuses.
        outside = (1 - membership)[:, :, None, :] * -1e4
        attention = (self.topic_attention(states).transpose(1, 2)[:, None] + outside).softmax(-1)
        mood, salience = self.mood(sentences).unbind(-1)
        return Outputs(
            topics=(attention * self.topic(states).transpose(1, 2)[:, None]).sum(-1),
            statuses=attention @ self.status(states)[:, None],
            moods=mood.tanh(),
            salience=salience,
            key_tokens=self.key_token(states)[..., 0],
            meanings=nn.functional.normalize(self.meaning(sentences), dim=-1),
        )
