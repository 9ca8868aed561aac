"""The models of one installation, each loaded at its first use and then kept."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from ml.analysis.bundle import Bundle
from ml.runtime.language_model import LanguageModel
from ml.runtime.nli import EntailmentModel

if TYPE_CHECKING:
    from ml.analysis.reader import Reader

Model = TypeVar("Model")


@dataclass
class Models:
    bundle: Bundle
    language_model_name: str
    nli_model_name: str
    loading_seconds: float = 0.0

    @cached_property
    def reader(self) -> "Reader":
        from ml.analysis.reader import Reader

        return self._load(lambda: Reader(self.bundle))

    @cached_property
    def language_model(self) -> LanguageModel:
        return self._load(lambda: LanguageModel(self.language_model_name))

    @cached_property
    def nli(self) -> EntailmentModel:
        return self._load(lambda: EntailmentModel(self.nli_model_name))

    def working_clock(self) -> float:
        """A clock in seconds that stands still while a model loads."""
        return time.perf_counter() - self.loading_seconds

    def _load(self, load: Callable[[], Model]) -> Model:
        started = time.perf_counter()
        model = load()
        self.loading_seconds += time.perf_counter() - started
        return model
