"""The models of one installation, each loaded at its first use and then kept."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from ml.analysis.bundle import Bundle
from ml.analysis.reader import Reader
from ml.runtime.language_model import LanguageModel, LanguageModelChoice
from ml.runtime.local_model import LocalModel
from ml.runtime.nli import EntailmentModel
from ml.runtime.served_model import ServedModel
from ml.summarise import tuned
from ml.temporal.events import EventFinder

if TYPE_CHECKING:
    from ml.thvae.checkpoint import TrainedModel

Model = TypeVar("Model")


@dataclass
class Models:
    bundle: Bundle
    language_model_choice: LanguageModelChoice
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
        choice = self.language_model_choice
        return self._load(lambda: ServedModel(choice) if choice.server else LocalModel(choice))

    @cached_property
    def nli(self) -> EntailmentModel:
        adapter = tuned.checker_adapter(self.nli_model_name)
        return self._load(lambda: EntailmentModel(self.nli_model_name, adapter))

    @cached_property
    def names(self) -> dict[str, str]:
        """What a summary was made with, by job."""
        writer, checker = self.language_model_choice, self.nli_model_name
        return {
            "analysis": self.bundle.version,
            "events": self.event_finder.version,
            "writing": tuned.describe(writer.name, tuned.writer_adapter(writer)),
            "checking": tuned.describe(checker, tuned.checker_adapter(checker)),
        }

    def trained(self, checkpoint: Path) -> "TrainedModel":
        """Not kept, since its training consent may be withdrawn."""

        def load() -> "TrainedModel":
            from ml.thvae.checkpoint import load_checkpoint

            return load_checkpoint(checkpoint)

        return self._load(load)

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
