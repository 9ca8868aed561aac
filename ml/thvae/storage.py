"""Networks on disk: one safetensors file, with a description in its header."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor

from ml.errors import ModelUnavailableError
from ml.thvae.network import THVAE
from ml.thvae.presets import Preset
from ml.thvae.skeleton import Skeleton

FORMAT_VERSION = 1

Network = THVAE | Skeleton
NETWORKS: dict[str, type[Network]] = {"thvae": THVAE, "skeleton": Skeleton}


class Stored(NamedTuple):
    kind: str
    network: Network
    notes: dict[str, Any]
    extra_tensors: dict[str, Tensor]


def new_network(kind: str, preset: Preset, seed: int = 0) -> Network:
    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(seed)
        return NETWORKS[kind](preset)


def choose_device(name: str | None) -> torch.device:
    return torch.device(name or ("cuda" if torch.cuda.is_available() else "cpu"))


def save(path: Path, stored: Stored) -> None:
    """Replaces `path` in one step, so that a crash leaves the earlier file whole."""
    description = {
        "format_version": FORMAT_VERSION,
        "kind": stored.kind,
        "preset": asdict(stored.network.preset),
        "notes": stored.notes,
    }
    tensors = _learnt(stored.network) | stored.extra_tensors
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"partial-{path.name}")
    # Copies, because on a GPU the weights of a GRU share one buffer, which safetensors refuses.
    copies = {name: tensor.to("cpu", copy=True).contiguous() for name, tensor in tensors.items()}
    save_file(copies, partial, metadata={"description": json.dumps(description)})
    partial.replace(path)


def load(path: Path) -> Stored:
    try:
        with safe_open(path, "pt") as file:
            description = json.loads(file.metadata()["description"])
        if description["format_version"] != FORMAT_VERSION:
            raise ModelUnavailableError(
                f"{path.name} was saved by another version of this program. Train the model again."
            )
        tensors = load_file(path)
        network = new_network(description["kind"], Preset(**description["preset"]))
        weights = {name: tensors[name] for name in _learnt(network)}
        network.load_state_dict(weights, strict=False)
        extra = {name: tensor.clone() for name, tensor in tensors.items() if name not in weights}
        return Stored(description["kind"], network, description["notes"], extra)
    except (OSError, SafetensorError, KeyError, TypeError, ValueError, RuntimeError) as error:
        raise ModelUnavailableError(
            f"{path.name} is missing, damaged or not a trained model. Train the model again."
        ) from error


def _learnt(network: Network) -> dict[str, Tensor]:
    """All but the frozen weights, which come from BART's own files."""
    frozen = {name for name, weight in network.named_parameters() if not weight.requires_grad}
    return {name: tensor for name, tensor in network.state_dict().items() if name not in frozen}
