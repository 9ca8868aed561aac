"""What the analysis says of a post. Importing this loads no model."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ml.analysis.topics import Status
from ml.timeline import Span


@dataclass(frozen=True, slots=True)
class Finding:
    span: Span
    topic: str
    status: Status
    score: float  # probability that the span is about the topic, whatever the status


@dataclass(frozen=True, slots=True)
class Passage:
    span: Span
    meaning: np.ndarray  # unit vector, for search


@dataclass(frozen=True, slots=True)
class PostAnalysis:
    mood: float | None  # from -1 to 1; None when the post is not in English
    findings: Sequence[Finding]
    key_phrases: Sequence[Span] = ()
    passages: Sequence[Passage] = ()
