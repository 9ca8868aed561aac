"""Natural-language inference: does one text follow from another?"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ml.runtime.hub import model_folder

LABELS = ("entailment", "neutral", "contradiction")
ENTAILMENT, NEUTRAL, CONTRADICTION = range(3)
ADAPTER_RANK = 8
PAIRS_PER_BATCH = 4  # On a CPU, larger batches lose more to padding than they gain.


class EntailmentModel:
    def __init__(self, model: str, adapter: Path | None = None) -> None:
        from safetensors.torch import load_file
        from sentence_transformers import CrossEncoder
        from transformers.utils import logging

        from ml.runtime.adapters import add_adapters, merge_adapters

        logging.disable_progress_bar()
        self.network = CrossEncoder(str(model_folder(model)), local_files_only=True)
        columns = {name.lower(): column for name, column in self.network.config.label2id.items()}
        self.columns = [columns[label] for label in LABELS]
        if adapter:
            layers = self.network.model.base_model.encoder
            add_adapters(layers, ADAPTER_RANK)
            layers.load_state_dict(load_file(adapter), strict=False)
            merge_adapters(layers.to(self.network.device))

    def probabilities(self, pairs: Sequence[tuple[str, str]]) -> np.ndarray:
        """A row for each (premise, claim), with a column for each of `LABELS`."""
        rows = self.network.predict(
            list(pairs), batch_size=PAIRS_PER_BATCH, apply_softmax=True, show_progress_bar=False
        )
        return np.asarray(rows).reshape(-1, len(LABELS))[:, self.columns]
