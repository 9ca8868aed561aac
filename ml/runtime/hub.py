"""Downloads each model once and keeps what is derived from it in the user's cache folder."""

import fcntl
import hashlib
from collections.abc import Callable
from pathlib import Path

import platformdirs

from ml.errors import ModelUnavailableError

# Weights come as safetensors only: the other formats can run code when they load.
MODEL_FILES = ["*.json", "*.txt", "*.model", "*.jinja", "model*.safetensors"]


def cached(name: str, build: Callable[[Path], object]) -> Path:
    """The cache file `name`, which `build` writes the first time. It is whole or absent."""
    path = platformdirs.user_cache_path("mhmonitor", ensure_exists=True) / name
    if path.exists():
        return path
    with path.with_name(f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # Another process may be building the same file.
        if not path.exists():
            partial = path.with_name(f"partial-{name}")
            build(partial)
            partial.replace(path)
    return path


def cache_name(model: str, suffix: str) -> str:
    """A readable file name that differs for every model and revision."""
    digest = hashlib.sha256(model.encode()).hexdigest()[:8]
    return f"{Path(model.partition('@')[0]).name}-{digest}{suffix}"


def model_folder(model: str) -> Path:
    """The files of `model`: a local folder, or a hub name with an optional `@revision`.

    A note of each finished download is kept, so that later starts never contact the hub.
    """
    if Path(model).is_dir():
        return Path(model)
    note = cached(cache_name(model, ".location"), lambda path: path.write_text(_download(model)))
    folder = Path(note.read_text())
    return folder if folder.is_dir() else Path(_download(model))


def _download(model: str) -> str:
    from huggingface_hub import snapshot_download

    name, _, revision = model.partition("@")
    try:
        return snapshot_download(name, revision=revision or None, allow_patterns=MODEL_FILES)
    except Exception as error:  # The hub client raises its own, httpx's and the system's errors.
        raise ModelUnavailableError(
            f"The model {name} could not be downloaded ({type(error).__name__}). "
            "Check its name and the network, or name a local copy in the settings."
        ) from error
