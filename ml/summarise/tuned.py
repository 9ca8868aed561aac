"""The default writer and checker, and the adapters that tune them to case notes."""

import hashlib
from pathlib import Path

from ml.runtime.language_model import LanguageModelChoice

WRITER = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
CHECKER = "cross-encoder/nli-deberta-v3-base"
WRITER_ADAPTER = Path(__file__).with_name("writer.gguf")
CHECKER_ADAPTER = Path(__file__).with_name("checker.safetensors")


def writer_adapter(choice: LanguageModelChoice) -> Path | None:
    return WRITER_ADAPTER if choice.name == WRITER and not choice.server else None


def checker_adapter(model: str) -> Path | None:
    return CHECKER_ADAPTER if model == CHECKER else None


def describe(model: str, adapter: Path | None) -> str:
    """For the record of a summary, which may be exported, so a file's folder is left out."""
    name = Path(model).name if Path(model).is_absolute() else model
    if adapter:
        return f"{name} with adapter {hashlib.sha256(adapter.read_bytes()).hexdigest()[:12]}"
    return name
