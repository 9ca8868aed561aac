"""Scores one system's output on every metric."""

from collections.abc import Callable
from functools import cached_property

from ml.metrics import consistency
from ml.metrics.bertscore import TokenEncoder, mhic_sem
from ml.metrics.cases import Case
from ml.metrics.chunking import has_words, sentences
from ml.metrics.evidence import agreed_evidence
from ml.metrics.judge import Judge, load_judge
from ml.metrics.likelihood import BartScorer, FluencyScorer
from ml.metrics.presets import DEFAULT_PRESET, PRESETS, MetricModels
from ml.metrics.registry import METRICS, Layer
from ml.metrics.similarity import SpanEncoder
from ml.summarise.summary import RawSummary
from ml.timeline import Progress, ignore_progress


class Scorer:
    """Loads each model at its first use. It remembers the text it judged: keep it for one study."""

    def __init__(self, models: MetricModels = PRESETS[DEFAULT_PRESET]) -> None:
        self.models = models

    def score(
        self, case: Case, output: RawSummary, progress: Progress = ignore_progress
    ) -> dict[str, float | None]:
        """A value for each of `METRICS`, or None where a layer or an annotation is missing."""
        timeline, high_level, gold = output.timeline, output.high_level, case.gold_summaries
        measures: dict[str, Callable[[], float | None]] = {
            "mhic_sem": lambda: self._mhic_sem(case, timeline),
            "gold_recall": lambda: consistency.gold_recall(self.judge, gold, high_level),
            "fc_timeline": lambda: consistency.fc_timeline(self.judge, case.posts, timeline),
            "fc_expert": lambda: consistency.fc_expert(self.judge, gold, high_level),
            "ea": lambda: consistency.evidence_appropriateness(self.judge, timeline, high_level),
            "intra_nli": lambda: consistency.intra_nli(self.judge, high_level),
            "bartscore": lambda: self.bart.score(timeline, high_level),
            "ppl_timeline": lambda: self.fluency.perplexity(timeline),
            "ppl_high_level": lambda: self.fluency.perplexity(high_level),
        }
        written = {Layer.TIMELINE: has_words(timeline), Layer.HIGH_LEVEL: has_words(high_level)}
        written[Layer.BOTH] = all(written.values())
        scores: dict[str, float | None] = {}
        for key, metric in METRICS.items():
            scores[key] = measures[key]() if written[metric.layer] else None
            progress(len(scores), len(METRICS))
        return scores

    def _mhic_sem(self, case: Case, timeline: str) -> float | None:
        # Through lambdas, so that neither model loads for a case that does not need it.
        evidence = agreed_evidence(case, lambda texts: self.span_encoder.embed(texts))
        return mhic_sem(
            lambda texts: self.token_encoder.token_vectors(texts), evidence, sentences(timeline)
        )

    @cached_property
    def judge(self) -> Judge:
        return load_judge(self.models.nli)

    @cached_property
    def span_encoder(self) -> SpanEncoder:
        return SpanEncoder(self.models.similarity)

    @cached_property
    def token_encoder(self) -> TokenEncoder:
        return TokenEncoder(self.models.bertscore, self.models.bertscore_layer)

    @cached_property
    def bart(self) -> BartScorer:
        return BartScorer(self.models.bartscore)

    @cached_property
    def fluency(self) -> FluencyScorer:
        return FluencyScorer(self.models.perplexity)
