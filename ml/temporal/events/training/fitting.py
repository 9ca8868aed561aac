"""Labels cases by distant supervision, and fits the two classifiers to them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from ml.temporal.events.features import WORDING
from ml.temporal.events.keywords import Vocabulary
from ml.temporal.events.maxent import BIAS, CONSTRAINT_LABELS, DATE_LABELS, Classifiers, MaxEnt
from ml.temporal.events.mention import Source
from ml.temporal.events.pack_files import SHIPPED_PACKS, Form, read_packs
from ml.temporal.events.reading import DateCase
from ml.temporal.events.training.histories import History, KnownEvent, read_annotated
from ml.temporal.events.training.shipped import shipped_histories, shipped_posts
from ml.temporal.times import DateOrder

_INVERSE_PENALTY = 2.0
_WORDING_VALUE = 0.5  # against 1 for structure, which makes its weights four times as costly
# Wording found in fewer histories is dropped: it is noise, and could identify its writer.
_FEWEST_HISTORIES = 3
_A_MONTH = 31


class Example(NamedTuple):
    features: list[str]
    label: str


class Examples(NamedTuple):
    """What one history teaches each classifier."""

    date: list[Example]
    constraint: list[Example]


@dataclass(frozen=True, slots=True)
class TrainingReport:
    histories: int
    keyword_sentences: int
    candidate_dates: int


def train_events(
    destination: Path,
    annotated: Sequence[Path] = (),
    *,
    extra_packs: Sequence[Path] = (),
    date_order: DateOrder = "mdy",
) -> TrainingReport:
    """Fit to the shipped corpus and a site's `annotated` timelines, and write the weights."""
    packs = read_packs([*SHIPPED_PACKS, *extra_packs])
    own = [read_annotated(path, packs.types, date_order) for path in annotated]
    vocabulary = Vocabulary(packs)
    taught = [label(each, vocabulary) for each in [*shipped_posts(), *shipped_histories(), *own]]
    fit(taught).write(destination)
    return TrainingReport(
        histories=len(taught),
        keyword_sentences=sum(len(examples.constraint) for examples in taught),
        candidate_dates=sum(len(examples.date) for examples in taught),
    )


def label(history: History, vocabulary: Vocabulary) -> Examples:
    """Label each case from the writer's known events alone, with no marks on the text."""
    examples = Examples([], [])
    happened = {event.type for event in history.events}
    cases = list(history.cases(vocabulary))
    settled = {
        (post.id, case.keyword.at) for post, case in cases if case.keyword.type.key in happened
    }
    for post, case in cases:
        known = [event for event in history.events if event.type == case.keyword.type.key]
        if not known and case.keyword.contested and (post.id, case.keyword.at) in settled:
            continue  # The words do tell of an event, though of another pack's.
        if case.keyword.form is Form.BACKGROUND or (case.keyword.adrift and not known):
            continue  # Assembly discards these whatever the classifiers say.
        examples.constraint.append(Example(case.features, _relation(post.day, known)))
        for candidate in case.dates:
            is_true = any(_agrees(candidate, event) for event in known)
            examples.date.append(Example(candidate.features, DATE_LABELS[is_true]))
    return examples


def fit(taught: Sequence[Examples]) -> Classifiers:
    return Classifiers(
        date=_fit_one(DATE_LABELS, [examples.date for examples in taught]),
        constraint=_fit_one(CONSTRAINT_LABELS, [examples.constraint for examples in taught]),
    )


def _relation(posted: date, known: Sequence[KnownEvent]) -> str:
    """Whether a post came before or after the nearest of the writer's events of its type."""
    periods = [event.period for event in known if event.period]
    if not periods:
        return "after" if known else "unknown"
    nearest = min(periods, key=lambda period: abs(period.days_from(posted)))
    return "before" if posted < nearest.first else "after"


def _agrees(candidate: DateCase, event: KnownEvent) -> bool:
    if event.period is None:
        return False
    if candidate.source is Source.POST_DAY and event.period.days > _A_MONTH:
        return event.period.middle in candidate.period
    return event.period.middle in candidate.period or candidate.period.middle in event.period


def _fit_one(labels: tuple[str, ...], by_history: Sequence[list[Example]]) -> MaxEnt:
    values = _feature_values(by_history)
    examples = [example for examples in by_history for example in examples]
    vectoriser = DictVectorizer()
    rows = vectoriser.fit_transform(
        {feature: values[feature] for feature in example.features if feature in values}
        for example in examples
    )
    model = LogisticRegression(C=_INVERSE_PENALTY, max_iter=1000)
    model.fit(rows, [labels.index(example.label) for example in examples])
    names = [*vectoriser.feature_names_, BIAS]
    weights = np.column_stack([model.coef_, model.intercept_]) * [values.get(n, 1) for n in names]
    if len(labels) > 2:
        weights = weights[1:] - weights[0]
    return MaxEnt(labels, dict(zip(names, weights.T.round(2).tolist(), strict=True)))


def _feature_values(by_history: Iterable[list[Example]]) -> dict[str, float]:
    histories_with = Counter(
        feature
        for examples in by_history
        for feature in {feature for example in examples for feature in example.features}
    )
    return {
        feature: _WORDING_VALUE if feature.startswith(WORDING) else 1.0
        for feature, count in histories_with.items()
        if count >= _FEWEST_HISTORIES or not feature.startswith(WORDING)
    }
