"""Trains the adapter and heads on all tasks at once."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from sentence_transformers import SentenceTransformer
from sklearn.linear_model import LogisticRegression
from torch import Tensor
from torch.nn import functional

from ml.analysis.network import AnalysisNetwork, Outputs
from ml.analysis.topics import TOPICS
from ml.analysis.training.batches import UNLABELLED, Batch, Passage, epoch, to_passages
from ml.analysis.training.corpus import LabelledPost
from ml.analysis.windows import WindowMaker
from ml.runtime.adapters import trained_weights
from ml.runtime.hub import model_folder
from ml.timeline import Progress

ADAPTER_LEARNING_RATE = 1.5e-3
HEAD_LEARNING_RATE = 3e-3
CONTINUED_PACE = 0.6  # share of those rates when training goes on from a bundle
WARM_UP = 0.04  # share of the steps
WORD_DROPOUT = 0.04
UNKNOWN_TOKEN = 100
SUICIDE = list(TOPICS).index("suicidal_thoughts")


def train(
    posts: Sequence[LabelledPost],
    encoder: str,
    target: Path,
    *,
    epochs: int,
    progress: Progress,
    start_from: Path | None = None,
) -> None:
    """Write a bundle to `target`: the trained weights, and the name of the encoder they adapt."""
    torch.manual_seed(0)
    rng = random.Random(0)
    folder = model_folder(encoder)
    maker = WindowMaker(folder)
    passages = to_passages(posts, _frozen_meanings(posts, folder), maker)

    network = AnalysisNetwork(folder)
    if start_from:
        network.load_state_dict(load_file(start_from), strict=False)
    else:
        _start_topics_from_probes(network, passages)
    pace = CONTINUED_PACE if start_from else 1
    batches = [batch for _ in range(epochs) for batch in epoch(passages, maker, rng)]
    weights = trained_weights(network)
    adapter = [weight for name, weight in weights.items() if name.startswith("encoder.")]
    heads = [weight for name, weight in weights.items() if not name.startswith("encoder.")]
    groups: list[dict[str, Any]] = [
        {"params": adapter, "lr": pace * ADAPTER_LEARNING_RATE},
        {"params": heads, "lr": pace * HEAD_LEARNING_RATE},
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (WARM_UP * len(batches)), 1 - step / len(batches))
    )
    for step, batch in enumerate(batches, 1):
        _loss(network(_with_words_dropped(batch), batch.membership), batch).backward()
        torch.nn.utils.clip_grad_norm_(weights.values(), 1.0, foreach=True)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        progress(step, len(batches))
    save_file(
        {name: w.detach().half() for name, w in weights.items()}, target, {"encoder": encoder}
    )


def _frozen_meanings(posts: Sequence[LabelledPost], folder: Path) -> dict[str, np.ndarray]:
    reader, pooling, *_ = SentenceTransformer(str(folder), device="cpu")
    frozen = SentenceTransformer(modules=[reader, pooling])  # without scaling to unit length
    texts = list(dict.fromkeys(sentence.text for post in posts for sentence in post.sentences))
    return dict(zip(texts, np.asarray(frozen.encode(texts, batch_size=64)), strict=True))


def _start_topics_from_probes(network: AnalysisNetwork, passages: Sequence[Passage]) -> None:
    """Fit each topic on the frozen encoder first, so that a random head cannot distort it."""
    sentences = [s for passage in passages for s in passage.sentences if s.topics[0] != UNLABELLED]
    vectors = np.stack([sentence.meaning for sentence in sentences])
    labels = np.stack([sentence.topics for sentence in sentences]) > 0
    for column in range(len(TOPICS)):
        if labels[:, column].any():
            probe = LogisticRegression(C=0.3, max_iter=300).fit(vectors, labels[:, column])
            network.topic.weight.data[column] = torch.from_numpy(probe.coef_[0])
            network.topic.bias.data[column] = float(probe.intercept_[0])


def _with_words_dropped(batch: Batch) -> Tensor:
    """Hide a few words, but none of a key phrase, without which the labels would be wrong."""
    dropped = torch.rand(batch.token_ids.shape) < WORD_DROPOUT
    return batch.token_ids.masked_fill(dropped & (batch.key_tokens == 0), UNKNOWN_TOKEN)


def _loss(outputs: Outputs, batch: Batch) -> Tensor:
    """Sums rather than means, so that a label weighs the same in whatever batch it falls."""
    topics = _binary_loss(outputs.topics, batch.topics)
    topics += _binary_loss(outputs.topics[..., SUICIDE], batch.topics[..., SUICIDE])  # counts twice
    key_tokens = _binary_loss(outputs.key_tokens, batch.key_tokens)
    statuses = functional.cross_entropy(
        outputs.statuses.movedim(-1, 1), batch.statuses, ignore_index=UNLABELLED, reduction="sum"
    )
    shares = outputs.salience[:, None].masked_fill(~batch.passages, -1e4).softmax(-1)
    moods = (shares * outputs.moods[:, None]).sum(-1)
    mood = ((moods - batch.moods) ** 2)[batch.passages.any(-1)].sum()
    # Staying close to the frozen encoder keeps search by meaning, and guards against overfitting.
    drift = 1 - functional.cosine_similarity(outputs.meanings, batch.meanings, dim=-1)
    meaning = drift[batch.membership.any(-1)].sum()
    total: Tensor = topics + 0.7 * statuses + 0.1 * key_tokens + 6 * mood + 1.5 * meaning
    return total / 32


def _binary_loss(logits: Tensor, targets: Tensor) -> Tensor:
    known = targets != UNLABELLED
    return functional.binary_cross_entropy_with_logits(
        logits[known], targets[known], reduction="sum"
    )
