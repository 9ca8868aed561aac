"""The paper's Tables 2 and 4, from the scores of each system on each timeline."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import isclose, isfinite
from statistics import fmean

from ml.errors import ExplainedError
from ml.metrics.presets import MetricModels
from ml.metrics.registry import METRICS, SECONDS, Layer, Metric, Scores
from ml.metrics.significance import ALPHA, confidence_interval, permutation_p_value

Results = Mapping[str, Mapping[str, Scores]]  # by system, then by timeline
Values = dict[str, float]  # one system's on one metric, by timeline

ROUNDING_NOISE = 1e-5  # The same text scores a little differently in another batch.


@dataclass(frozen=True)
class Comparison:
    """One system against another, on the timelines where both have a value."""

    pairs: int
    difference: float  # the mean of this system's value less the other's
    p_value: float | None  # None for a single pair
    significant: bool


@dataclass(frozen=True)
class Cell:
    mean: float
    interval: tuple[float, float] | None  # 95%; None for a single timeline
    count: int  # timelines with a value
    against_reference: Comparison | None  # None for the reference, or with no timeline in common
    best: bool  # the paper's bold
    beats_runner_up: bool  # the paper's underline


@dataclass(frozen=True)
class Row:
    metric: Metric
    cells: tuple[Cell | None, ...]  # one for each system


@dataclass(frozen=True)
class Table:
    title: str
    systems: tuple[str, ...]
    reference: str
    timelines: int
    models: MetricModels
    rows: tuple[Row, ...]


def systems_table(results: Results, reference: str, models: MetricModels) -> Table:
    """Table 2. The columns follow the order of `results`."""
    return _table("Automatic evaluation", results, reference, models, hide_repeats=False)


def ablation_table(results: Results, reference: str, models: MetricModels) -> Table:
    """Table 4, where `reference` is the whole system.

    As in the paper, an ablation that kept the timeline summary does not repeat its scores.
    """
    return _table("Ablations", results, reference, models, hide_repeats=True)


def _table(
    title: str, results: Results, reference: str, models: MetricModels, *, hide_repeats: bool
) -> Table:
    if reference not in results:
        raise ExplainedError(f"The reference system, {reference}, is not among the results.")
    rows = []
    timed = any(SECONDS.key in found for scores in results.values() for found in scores.values())
    for metric in [*METRICS.values(), SECONDS] if timed else METRICS.values():
        values = {system: _values(scores, metric) for system, scores in results.items()}
        if hide_repeats and metric.layer is Layer.TIMELINE:
            for system in results.keys() - {reference}:
                if _repeats(values[system], values[reference]):
                    values[system] = {}
        rows.append(_row(metric, values, reference))
    timelines = {timeline for scores in results.values() for timeline in scores}
    return Table(title, tuple(results), reference, len(timelines), models, tuple(rows))


def _values(scores: Mapping[str, Scores], metric: Metric) -> Values:
    found = {timeline: scores[timeline].get(metric.key) for timeline in scores}
    return {key: value for key, value in found.items() if value is not None and isfinite(value)}


def _repeats(values: Values, reference: Values) -> bool:
    return values.keys() == reference.keys() and all(
        isclose(value, reference[timeline], rel_tol=ROUNDING_NOISE)
        for timeline, value in values.items()
    )


def _row(metric: Metric, values: Mapping[str, Values], reference: str) -> Row:
    sign = 1 if metric.higher_is_better else -1
    means = {system: fmean(found.values()) for system, found in values.items() if found}
    ranking = sorted(means, key=lambda system: -sign * means[system])

    def cell(system: str) -> Cell:
        own = values[system]
        best = len(ranking) > 1 and means[system] == means[ranking[0]]
        lead = _compare(own, values[ranking[1]]) if best and system == ranking[0] else None
        return Cell(
            mean=means[system],
            interval=_bounded_interval(own, metric),
            count=len(own),
            against_reference=None if system == reference else _compare(own, values[reference]),
            best=best,
            beats_runner_up=lead is not None and lead.significant and sign * lead.difference > 0,
        )

    return Row(metric, tuple(cell(system) if system in means else None for system in values))


def _bounded_interval(values: Values, metric: Metric) -> tuple[float, float] | None:
    interval = confidence_interval(list(values.values()))
    lowest, highest = metric.bounds
    return (max(interval[0], lowest), min(interval[1], highest)) if interval else None


def _compare(own: Values, other: Values) -> Comparison | None:
    differences = [own[timeline] - other[timeline] for timeline in sorted(own.keys() & other)]
    if not differences:
        return None
    p_value = permutation_p_value(differences)
    significant = p_value is not None and p_value < ALPHA
    return Comparison(len(differences), fmean(differences), p_value, significant)
