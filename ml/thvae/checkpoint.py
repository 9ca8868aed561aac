"""A trained model, ready to write timeline summaries."""

from pathlib import Path

import torch

from ml.errors import ExplainedError
from ml.thvae import storage
from ml.thvae.segments import Segment, Timeline
from ml.thvae.stretches import cut_into_stretches
from ml.thvae.text import Vocabulary

CLOSING_MARKS = "\"'”’)]"


class TrainedModel:
    def __init__(self, kind: str, network: storage.Network) -> None:
        self.kind = kind
        self.preset = network.preset
        self._network = network.eval()
        self._vocabulary = Vocabulary(network.preset.bart)

    def summarise(self, segments: Timeline, *, key_phrases: bool = True) -> str:
        """Sentences in the writer's voice and the timeline's order, the same on every call.

        `key_phrases=False` is the ablation of §5.3. The summary is empty if there is no text or,
        for the skeleton model, no key phrase.
        """
        if not key_phrases:
            if self.kind == "skeleton":
                raise ExplainedError(
                    "The skeleton system writes from key phrases alone, so it needs them."
                )
            segments = [Segment(segment.text, ()) for segment in segments]
        stretches = cut_into_stretches([self._vocabulary.sentences(one) for one in segments])
        if not stretches:
            return ""
        with torch.inference_mode():
            sentences = map(self._vocabulary.decode, self._network.write(stretches))
        return " ".join(dict.fromkeys(_closed(sentence) for sentence in sentences if sentence))


def load_checkpoint(path: Path, device: str | None = None) -> TrainedModel:
    """Runs on a GPU where there is one, unless `device` names another."""
    stored = storage.load(path)
    return TrainedModel(stored.kind, stored.network.to(storage.choose_device(device)))


def _closed(sentence: str) -> str:
    """Posts often lack a full stop, and without one two sentences would read as one."""
    if sentence.rstrip(CLOSING_MARKS).endswith((".", "!", "?", "…")):
        return sentence
    return f"{sentence.rstrip(',;:-— ')}."
