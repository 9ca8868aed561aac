"""Loads a scoring model, and knows how much text it can read."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ml.errors import ModelUnavailableError
from ml.metrics.chunking import chunks
from ml.runtime.hub import model_folder

RESERVED_POSITIONS = 2  # RoBERTa's configuration counts two that no token can take.
USUAL_POSITIONS = 512  # for a model that states no limit


@contextmanager
def loading(model: str, purpose: str) -> Iterator[None]:
    try:
        yield
    except (KeyError, OSError, ValueError) as error:
        raise ModelUnavailableError(
            f"The model {model} could not be loaded for {purpose} ({type(error).__name__}). "
            "Name a model of the right kind that has safetensors weights, or a local copy."
        ) from error


class Tokens:
    """A model's tokenizer, with the most tokens that the model reads at once, markers included."""

    def __init__(self, model: str) -> None:
        from transformers import AutoConfig, AutoTokenizer

        folder = model_folder(model)
        self.tokenizer: Any = AutoTokenizer.from_pretrained(folder, split_special_tokens=True)
        config = AutoConfig.from_pretrained(folder)
        positions = getattr(config, "max_position_embeddings", USUAL_POSITIONS)
        self.limit: int = min(self.tokenizer.model_max_length, positions - RESERVED_POSITIONS)

    def ids(self, text: str) -> list[int]:
        return list(self.tokenizer.encode(text, add_special_tokens=False, verbose=False))

    def count(self, text: str) -> int:
        return len(self.ids(text))

    def readable_parts(self, text: str) -> list[str]:
        return chunks([text], self.count, self.limit - self.tokenizer.num_special_tokens_to_add())


def load_network(auto_class: Any, model: str, **options: object) -> Any:
    import torch
    from transformers.utils import logging

    logging.disable_progress_bar()
    network = auto_class.from_pretrained(model_folder(model), dtype=torch.float32, **options)
    return network.requires_grad_(False).to("cuda" if torch.cuda.is_available() else "cpu")
