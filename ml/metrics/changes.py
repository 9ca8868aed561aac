"""Scores detected Moments of Change against gold ones: by post, within a window and by coverage."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from statistics import fmean, harmonic_mean

from ml.analysis.changes import Change
from ml.errors import ExplainedError

Labelled = tuple[Sequence[Change], Sequence[Change]]  # one timeline's gold and predicted labels
Places = Sequence[int]  # the posts of one class, in ascending order

CLASSES: dict[str, Callable[[Change], bool]] = {
    "switch": lambda change: change.switch,
    "escalation": lambda change: change.escalation,
    "none": lambda change: not change,
}


@dataclass(frozen=True)
class Agreement:
    precision: float
    recall: float
    f1: float


# By class, and "macro" for their mean. None is for a class that neither side has.
ByClass = dict[str, Agreement | None]


def post_level(timelines: Sequence[Labelled]) -> ByClass:
    return windowed(timelines, 0)


def windowed(timelines: Sequence[Labelled], window: int) -> ByClass:
    """Each gold post, in order, takes the earliest unused prediction within `window` posts."""
    if window < 0:
        raise ExplainedError("The window must be zero or more posts.")
    return _by_class(timelines, partial(_matches, window=window))


def coverage(timelines: Sequence[Labelled]) -> ByClass:
    """Each run's best intersection over union with a run on the other side, weighted by length."""
    return _by_class(timelines, _covered)


def _by_class(timelines: Sequence[Labelled], credit: Callable[[Places, Places], float]) -> ByClass:
    """`credit` says how many of its first argument's posts the second accounts for."""
    if any(len(gold) != len(predicted) for gold, predicted in timelines):
        raise ExplainedError("Each post needs one gold label and one predicted label.")
    scores: ByClass = {}
    for name, belongs in CLASSES.items():
        places = [
            [[place for place, change in enumerate(labels) if belongs(change)] for labels in sides]
            for sides in timelines
        ]
        recall = _share([(credit(gold, found), len(gold)) for gold, found in places])
        precision = _share([(credit(found, gold), len(found)) for gold, found in places])
        f1 = float(harmonic_mean([precision, recall]))
        occurs = any(gold or found for gold, found in places)
        scores[name] = Agreement(precision, recall, f1) if occurs else None
    return scores | {"macro": _macro(scores.values())}


def _share(parts: Sequence[tuple[float, int]]) -> float:
    return sum(earned for earned, _ in parts) / max(1, sum(posts for _, posts in parts))


def _macro(classes: Iterable[Agreement | None]) -> Agreement | None:
    present = [(found.precision, found.recall, found.f1) for found in classes if found]
    return Agreement(*map(fmean, zip(*present, strict=True))) if present else None


def _matches(own: Places, other: Places, window: int) -> int:
    """Taking the earliest finds the most matches possible, so either side counts the same."""
    unused, matches = deque(other), 0
    for place in own:
        while unused and unused[0] < place - window:
            unused.popleft()
        if unused and unused[0] <= place + window:
            unused.popleft()
            matches += 1
    return matches


def _covered(own: Places, other: Places) -> float:
    others = _runs(other)
    return sum(
        len(run) * max((len(run & rival) / len(run | rival) for rival in others), default=0.0)
        for run in _runs(own)
    )


def _runs(places: Places) -> list[set[int]]:
    consecutive = groupby(enumerate(places), lambda ranked: ranked[1] - ranked[0])
    return [{place for _, place in run} for _, run in consecutive]
