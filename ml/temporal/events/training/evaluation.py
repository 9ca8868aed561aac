"""The paper's evaluation (section 6.2): its two models, two baselines and oracle."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from ml.temporal.events.assembly import assemble_events, by_type
from ml.temporal.events.finder import judge
from ml.temporal.events.joint import date_distribution, joint_distribution
from ml.temporal.events.keywords import Vocabulary
from ml.temporal.events.maxent import Classifiers
from ml.temporal.events.mention import Candidate, Mention
from ml.temporal.events.occurrences import BELIEVED, Posted
from ml.temporal.events.pack_files import SHIPPED_PACKS, read_packs
from ml.temporal.events.training.fitting import fit, label
from ml.temporal.events.training.histories import History, read_annotated
from ml.temporal.events.training.shipped import shipped_histories, shipped_posts
from ml.temporal.times import DateOrder
from ml.temporal.times.periods import Period, Unit

_FOLDS = 5
_Mentions = list[tuple[str, date, Mention]]
# Scores each candidate of one writer's mentions of one type.
_Scorer = Callable[[list[Candidate], list[Posted]], list[float]]


@dataclass(frozen=True, slots=True)
class Score:
    system: str
    type: str | None  # None for all types together
    right: int
    found: int
    wanted: int

    @property
    def precision(self) -> float:
        return self.right / self.found if self.found else 0.0

    @property
    def recall(self) -> float:
        return self.right / self.wanted if self.wanted else 0.0

    @property
    def f1(self) -> float:
        return 2 * self.right / (self.found + self.wanted) if self.right else 0.0


def evaluate_events(
    annotated: Sequence[Path] = (),
    *,
    weights: Path | None = None,
    extra_packs: Sequence[Path] = (),
    date_order: DateOrder = "mdy",
) -> list[Score]:
    """Score each system overall and by type, on `annotated` timelines or else the shipped ones.

    Without `weights` this is five-fold cross-validation by writer. The paper's systems give one
    date for each writer and type; `all_occurrences` is the product, which must find every one.
    """
    packs = read_packs([*SHIPPED_PACKS, *extra_packs])
    vocabulary = Vocabulary(packs)
    own = [read_annotated(path, packs.types, date_order) for path in annotated]
    tested = own or shipped_histories()
    if weights:
        folds: Iterator[tuple[Classifiers, list[History]]] = iter(
            [(Classifiers.read(weights), tested)]
        )
    else:
        folds = _folds(tested, shipped_posts() + (shipped_histories() if own else []), vocabulary)
    counts: Counter[tuple[str, str | None, str]] = Counter()
    for classifiers, histories in folds:
        for history in histories:
            cases = history.cases(vocabulary)
            mentions = [(post.id, post.day, judge(case, classifiers)) for post, case in cases]
            for system, event_type, *tally in _tallies(history, mentions):
                for key in (None, event_type):
                    counts.update(
                        {(system, key, n): x for n, x in zip(_COUNTED, tally, strict=True)}
                    )
    return [
        Score(system, key, *(counts[system, key, name] for name in _COUNTED))
        for key in [None, *packs.types]
        if key is None or any(counts[system, key, name] for system in SYSTEMS for name in _COUNTED)
        for system in SYSTEMS
    ]


def _folds(
    tested: list[History], always_taught: list[History], vocabulary: Vocabulary
) -> Iterator[tuple[Classifiers, list[History]]]:
    base = [label(history, vocabulary) for history in always_taught]
    taught = [label(history, vocabulary) for history in tested]
    for fold in range(min(_FOLDS, len(tested))):
        others = [examples for number, examples in enumerate(taught) if number % _FOLDS != fold]
        yield fit(base + others), tested[fold::_FOLDS]


def _most_confident(candidates: list[Candidate], _: list[Posted]) -> list[float]:
    return [candidate.probability for candidate in candidates]


def _combined(candidates: list[Candidate], _: list[Posted]) -> list[float]:
    """The chance that the expressions of a month are all true, and all the others false."""
    return [
        math.fsum(
            math.log(
                max(
                    other.probability if _month(other) == _month(one) else 1 - other.probability,
                    1e-6,
                )
            )
            for other in candidates
        )
        for one in candidates
    ]


def _by_dates(candidates: list[Candidate], _: list[Posted]) -> list[float]:
    return date_distribution([candidate.period.middle for candidate in candidates], candidates)


def _jointly(candidates: list[Candidate], history: list[Posted]) -> list[float]:
    days = [candidate.period.middle for candidate in candidates]
    return joint_distribution(days, candidates, [(each.day, each.mention) for each in history])


_SCORERS: dict[str, _Scorer] = {
    "baseline1": _most_confident,
    "baseline2": _combined,
    "date": _by_dates,
    "joint": _jointly,
}
SYSTEMS = (*_SCORERS, "oracle", "all_occurrences")
_COUNTED = ("right", "found", "wanted")


def _tallies(history: History, mentions: _Mentions) -> Iterator[tuple[str, str, int, int, int]]:
    """(system, type, right, found, wanted) for one writer."""
    histories, events = by_type(mentions), assemble_events(mentions)
    for key in {*histories, *(event.type for event in history.events)}:
        known = [event.period for event in history.events if event.type == key and event.period]
        posted = histories.get(key, [])
        candidates = [candidate for each in posted for candidate in each.mention.candidates]
        # Every system says "unknown" alike, so that they differ only in their choice of date.
        answers = any(candidate.probability >= BELIEVED for candidate in candidates)
        for system, scorer in _SCORERS.items():
            right = answers and _is_right(_best(candidates, scorer(candidates, posted)), known)
            yield system, key, right, answers, bool(known)
        reachable = any(_is_right(candidate.period, known) for candidate in candidates)
        yield "oracle", key, reachable, reachable, bool(known)
        found = [
            Period(e.earliest, e.latest)
            for e in events
            if e.type == key and e.earliest and e.latest
        ]
        yield "all_occurrences", key, _count_matched(found, known), len(found), len(known)


def _best(candidates: list[Candidate], scores: list[float]) -> Period:
    scored = zip(scores, candidates, strict=True)
    return max(scored, key=lambda pair: (round(pair[0], 6), -pair[1].period.days))[1].period


def _month(candidate: Candidate) -> Period:
    return Period.containing(candidate.period.middle, Unit.MONTH)


def _is_right(found: Period, known: Sequence[Period]) -> bool:
    """As in the paper, a date is right if it falls in the right month."""
    return any(Period.containing(found.middle, Unit.MONTH).overlaps(period) for period in known)


def _count_matched(found: list[Period], known: list[Period]) -> int:
    spare = list(found)
    for period in known:
        if match := next((each for each in spare if _is_right(each, [period])), None):
            spare.remove(match)
    return len(found) - len(spare)
