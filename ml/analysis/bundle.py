"""The trained adapter and heads, with the name of the encoder that they belong to."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from safetensors import safe_open

from ml.runtime.hub import cached, model_folder

SHIPPED_BUNDLE = Path(__file__).with_name("bundle.safetensors")
# Raise this when the same weights start to give other findings, so that posts are read again.
RULES_VERSION = 1


@dataclass(frozen=True)
class Bundle:
    path: Path = SHIPPED_BUNDLE

    @cached_property
    def version(self) -> str:
        return f"{hashlib.sha256(self.path.read_bytes()).hexdigest()[:12]}.{RULES_VERSION}"

    @cached_property
    def encoder(self) -> str:
        with safe_open(self.path, "numpy") as file:
            return str(file.metadata()["encoder"])

    def encoder_folder(self) -> Path:
        return model_folder(self.encoder)

    def onnx_file(self) -> Path:
        """The whole network for ONNX Runtime. Only its first use needs torch."""

        def build(target: Path) -> None:
            from ml.analysis.export import export

            export(self.encoder_folder(), self.path, target)

        return cached(f"analysis-{self.version}.onnx", build)
