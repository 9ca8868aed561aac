"""The metrics of a summary, in the order of the paper's tables."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from math import inf

Scores = Mapping[str, float | None]  # by metric key; None where it cannot be measured


class Layer(StrEnum):
    TIMELINE = "timeline"
    HIGH_LEVEL = "high_level"
    BOTH = "both"


@dataclass(frozen=True)
class Metric:
    key: str
    name: str
    aspect: str
    layer: Layer
    bounds: tuple[float, float] = (0.0, 1.0)
    higher_is_better: bool = True
    decimals: int = 3


METRICS = {
    metric.key: metric
    for metric in (
        Metric("mhic_sem", "MHIC_sem", "Salient meaning", Layer.TIMELINE, (-1.0, 1.0)),
        Metric("gold_recall", "Gold recall", "Salient meaning", Layer.HIGH_LEVEL),
        Metric("fc_timeline", "FC_Timeline", "Factual consistency", Layer.TIMELINE),
        Metric("fc_expert", "FC_Expert", "Factual consistency", Layer.HIGH_LEVEL),
        Metric("ea", "EA", "Evidence appropriateness", Layer.BOTH),
        Metric("intra_nli", "IntraNLI", "Coherence", Layer.HIGH_LEVEL),
        Metric("bartscore", "BARTScore", "Coherence", Layer.BOTH, (-inf, 0.0), decimals=2),
        *(
            Metric(key, name, "Fluency", layer, (1.0, inf), higher_is_better=False, decimals=1)
            for key, name, layer in (
                ("ppl_timeline", "PPL_Timeline", Layer.TIMELINE),
                ("ppl_high_level", "PPL_High-level", Layer.HIGH_LEVEL),
            )
        ),
    )
}
# Not of the text, but shown beside its metrics wherever the scores hold it.
SECONDS = Metric("seconds", "Seconds a summary", "Speed", Layer.BOTH, (0.0, inf), False, decimals=0)
