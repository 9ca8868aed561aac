"""The metrics that rest on NLI. Each is None when there is nothing to compare."""

from collections.abc import Iterable, Sequence
from itertools import permutations, product
from statistics import fmean

from ml.metrics.judge import Judge, Pair
from ml.runtime.nli import CONTRADICTION, ENTAILMENT

EVIDENCE_PREFIX = "The individual wrote:"  # Appendix A.2


def fc_timeline(judge: Judge, posts: Sequence[str], timeline: str) -> float | None:
    return _support(judge, judge.chunks(posts), judge.sentences(timeline))


def gold_recall(judge: Judge, gold_summaries: Sequence[str], high_level: str) -> float | None:
    """FC_Timeline turned round: how much of a gold summary follows from the system's."""
    premises = judge.chunks(judge.sentences(high_level))
    return _mean(_support(judge, premises, judge.sentences(gold)) for gold in gold_summaries)


def fc_expert(judge: Judge, gold_summaries: Sequence[str], high_level: str) -> float | None:
    claims = judge.sentences(high_level)
    return _mean(
        _consistency(judge, list(product(judge.sentences(gold), claims))) for gold in gold_summaries
    )


def evidence_appropriateness(judge: Judge, timeline: str, high_level: str) -> float | None:
    premises = [f"{EVIDENCE_PREFIX} {sentence}" for sentence in judge.sentences(timeline)]
    return _consistency(judge, list(product(premises, judge.sentences(high_level))))


def intra_nli(judge: Judge, high_level: str) -> float | None:
    return _consistency(judge, list(permutations(judge.sentences(high_level), 2)))


def _support(judge: Judge, premises: Sequence[str], claims: Sequence[str]) -> float | None:
    """The mean over claims of the entailment by each one's best premise."""
    if not premises or not claims:
        return None
    entailed = judge.probabilities(list(product(premises, claims)), ENTAILMENT)
    return float(entailed.reshape(len(premises), len(claims)).max(axis=0).mean())


def _consistency(judge: Judge, pairs: Sequence[Pair]) -> float | None:
    """The paper's C: the mean absence of contradiction."""
    return 1 - float(judge.probabilities(pairs, CONTRADICTION).mean()) if pairs else None


def _mean(scores: Iterable[float | None]) -> float | None:
    known = [score for score in scores if score is not None]
    return fmean(known) if known else None
