"""The five systems and the paper's ablations, behind one interface."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from ml.errors import ExplainedError
from ml.gold import PhraseExample
from ml.models import Models
from ml.summarise import grounded
from ml.summarise.paper import high_level
from ml.summarise.paper.alignment import align
from ml.summarise.paper.key_phrases import with_key_phrases
from ml.summarise.paper.timeline_summary import tldrs, to_segments
from ml.summarise.summary import AnalysedPost, Draft, RawSummary, Summary
from ml.temporal.events import Event
from ml.thvae.presets import KINDS
from ml.timeline import Progress, ignore_progress

DEFAULT = grounded.SYSTEM
SYSTEMS = {
    DEFAULT: "Grounded",
    "thvae": "TH-VAE",
    "llama": "LLaMA",
    "skeleton": "Skeleton",
    "naive": "Naive",
}
TRAINED_SYSTEMS = KINDS
TWO_LAYERED = ("thvae", "llama", "skeleton")


@dataclass(frozen=True)
class Variant:
    system: str = DEFAULT
    key_phrases: bool = True
    clinical_prompts: bool = True

    def __post_init__(self) -> None:
        if not self.key_phrases and self.system not in ("thvae", "llama"):
            raise ExplainedError("Only thvae and llama can run without key phrases.")
        if not self.clinical_prompts and self.system not in TWO_LAYERED:
            raise ExplainedError("Only thvae, llama and skeleton have clinical prompts to drop.")

    def require(self, checkpoints: Mapping[str, Path]) -> None:
        if self.system in TRAINED_SYSTEMS and self.system not in checkpoints:
            raise ExplainedError(
                f"{SYSTEMS[self.system]} has to be trained first: on the Models page, or for "
                f"files with `mhmonitor train {self.system} FILE...`."
            )

    @property
    def title(self) -> str:
        phrases = "" if self.key_phrases else ", no key phrases"
        prompts = "" if self.clinical_prompts else ", no clinical prompts"
        return SYSTEMS[self.system] + phrases + prompts


ABLATIONS = {
    "thvae-no-key-phrases": Variant("thvae", key_phrases=False),
    "thvae-no-clinical-prompts": Variant("thvae", clinical_prompts=False),
}
VARIANTS = {system: Variant(system) for system in SYSTEMS} | ABLATIONS


@dataclass
class Summariser:
    """Summarises one timeline, whose posts are in order of time, by any of the systems."""

    posts: Sequence[AnalysedPost]
    events: Sequence[Event]
    models: Models
    checkpoints: Mapping[str, Path] = field(default_factory=dict)  # by trained system
    examples: Sequence[PhraseExample] = ()  # annotators', for the extraction of key phrases
    earlier: Mapping[str, Draft] = field(default_factory=dict)
    latest: bool = True  # False if other posts lie among or after these

    _marked: list[AnalysedPost] | None = field(default=None, init=False)
    _seconds_to_mark: float = field(default=0, init=False)

    def checked(self, variant: Variant, progress: Progress = ignore_progress) -> Summary:
        """What a clinician may see."""
        if variant.system == DEFAULT:
            return grounded.summarise(
                self.posts,
                self.events,
                self.models,
                progress,
                earlier=self.earlier,
                latest=self.latest,
            )
        return align(variant.system, self.raw(variant, progress), self._english, self.models)

    def timed(
        self, variant: Variant, progress: Progress = ignore_progress
    ) -> tuple[RawSummary, float]:
        """Key phrases are extracted once, and each system that uses them is charged for that."""
        reused = self._marked is not None and variant.key_phrases and variant.system in TWO_LAYERED
        started = self.models.working_clock() - (self._seconds_to_mark if reused else 0)
        return self.raw(variant, progress), self.models.working_clock() - started

    def raw(self, variant: Variant, progress: Progress = ignore_progress) -> RawSummary:
        """What the system itself wrote, which is what studies judge."""
        if variant.system == DEFAULT:
            return self.checked(variant, progress).raw
        variant.require(self.checkpoints)
        if not self._english:  # Given nothing, a language model writes a whole confident summary.
            return RawSummary("", "")
        model = self.models.language_model
        if variant.system == "naive":
            return RawSummary(high_level.naively([p.text for p in self._english], model, progress))
        timeline = self._timeline_summary(variant, progress)
        if variant.clinical_prompts:
            last = partial(_stage, progress, 2)
            return RawSummary(high_level.by_clinical_topics(timeline, model, last), timeline)
        return RawSummary(high_level.directly(timeline, model), timeline)

    @property
    def _english(self) -> list[AnalysedPost]:
        return [post for post in self.posts if post.mood is not None]

    def _timeline_summary(self, variant: Variant, progress: Progress) -> str:
        if variant.key_phrases:
            segments = to_segments(self._with_key_phrases(partial(_stage, progress, 0)))
        else:
            segments = to_segments([replace(post, given_phrases=()) for post in self._english])
        if variant.system == "llama":
            return tldrs(segments, self.models.language_model, partial(_stage, progress, 1))
        trained = self.models.trained(self.checkpoints[variant.system])
        return trained.summarise(segments, key_phrases=variant.key_phrases)

    def _with_key_phrases(self, progress: Progress) -> list[AnalysedPost]:
        if self._marked is None:
            model, started = self.models.language_model, self.models.working_clock()
            self._marked = with_key_phrases(self._english, self.examples, model, progress)
            self._seconds_to_mark = self.models.working_clock() - started
        return self._marked


def _stage(progress: Progress, stage: int, done: int, total: int) -> None:
    """Reports one of three stages as a part of the whole, in hundredths."""
    progress(round(100 * (stage + done / total) / 3), 100)
