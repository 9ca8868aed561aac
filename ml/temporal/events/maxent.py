"""The two maximum-entropy classifiers, and the file that holds their weights."""

import json
import math
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from ml.errors import ExplainedError

BIAS = "bias"
DATE_LABELS = ("false", "true")
CONSTRAINT_LABELS = ("unknown", "before", "after")


@dataclass(frozen=True, slots=True)
class MaxEnt:
    """Each feature has a weight for every label but the first, whose weights are all zero."""

    labels: tuple[str, ...]
    weights: dict[str, list[float]]

    def probabilities(self, features: Iterable[str]) -> dict[str, float]:
        rows = filter(None, map(self.weights.get, {BIAS, *features}))
        # `fsum` gives the same total in whatever order the set is read.
        scores = [0.0, *map(math.fsum, zip(*rows, strict=True))]
        highest = max(scores)
        odds = [math.exp(score - highest) for score in scores]
        total = sum(odds)
        return {label: share / total for label, share in zip(self.labels, odds, strict=True)}


@dataclass(frozen=True, slots=True)
class Classifiers:
    date: MaxEnt
    constraint: MaxEnt

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            stored = json.loads(path.read_bytes())
            return cls(
                _checked(DATE_LABELS, stored["date"]),
                _checked(CONSTRAINT_LABELS, stored["constraint"]),
            )
        except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
            message = f"{path} does not hold event weights. Train them again."
            raise ExplainedError(message) from error

    def write(self, path: Path) -> None:
        """One feature a line, so that a change of weights can be read as a diff."""
        tables = [
            f'"{name}": {{\n' + ",\n".join(map(_line, sorted(model["weights"].items()))) + "\n}"
            for name, model in asdict(self).items()
        ]
        unfinished = path.with_name(path.name + ".part")
        try:
            unfinished.write_text("{\n" + ",\n".join(tables) + "\n}\n", encoding="utf-8")
            unfinished.replace(path)
        except OSError as error:
            raise ExplainedError(f"{path} cannot be written: {error.strerror}.") from error


def _line(weighted: tuple[str, list[float]]) -> str:
    return ": ".join(map(json.dumps, weighted))


def _checked(labels: tuple[str, ...], weights: dict[str, list[float]]) -> MaxEnt:
    for row in [weights[BIAS], *weights.values()]:
        if len(row) != len(labels) - 1 or not all(map(math.isfinite, row)):
            raise ValueError("a feature needs one finite weight for each label but the first")
    return MaxEnt(labels, weights)
