"""The models of one installation, each loaded at its first use and then kept."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from ml.analysis.bundle import Bundle
from ml.analysis.reader import Reader
from ml.runtime.language_model import LanguageModel
from ml.runtime.nli import EntailmentModel
from ml.temporal.events import EventFinder

Model = TypeVar("Model")


@dataclass
class Models:
    bundle: Bundle
    language_model_name: str
    nli_model_name: str
    event_packs: Sequence[Path]
    event_weights: Path
    loading_seconds: float = 0.0

    @cached_property
    def reader(self) -> Reader:
        return self._load(lambda: Reader(self.bundle))

    @cached_property
    def event_finder(self) -> EventFinder:
        return self._load(lambda: EventFinder(self.event_packs, self.event_weights))

    @cached_property
    def language_model(self) -> LanguageModel:
        return self._load(lambda: LanguageModel(self.language_model_name))

    @cached_property
    def nli(self) -> EntailmentModel:
        return self._load(lambda: EntailmentModel(self.nli_model_name))

    def event_name(self, event_type: str) -> str:
        """A clinic may have removed the pack that a stored event came from."""
        return self.event_finder.names.get(event_type) or event_type.replace("_", " ").capitalize()

    def working_clock(self) -> float:
        """A clock in seconds that stands still while a model loads."""
        return time.perf_counter() - self.loading_seconds

    def _load(self, load: Callable[[], Model]) -> Model:
        started = time.perf_counter()
        model = load()
        self.loading_seconds += time.perf_counter() - started
        return model
