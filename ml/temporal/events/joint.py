"""The paper's joint model: which of several candidate days is the day of one event."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import accumulate

from ml.temporal.events.mention import Candidate, Mention

DATE_WEIGHT = 0.7  # the paper's λ


def joint_distribution(
    days: Sequence[date],
    candidates: Sequence[Candidate],
    mentions: Sequence[tuple[date, Mention]],
) -> list[float]:
    """P(t | posts) for each of `days` (section 5.4). Each mention comes with its post's day."""
    by_dates, by_keywords = (
        date_distribution(days, candidates),
        keyword_distribution(days, mentions),
    )
    return [
        DATE_WEIGHT * by_date + (1 - DATE_WEIGHT) * by_keyword
        for by_date, by_keyword in zip(by_dates, by_keywords, strict=True)
    ]


def date_distribution(days: Sequence[date], candidates: Sequence[Candidate]) -> list[float]:
    """Each candidate gives its probability to every day in its window (section 5.2)."""
    opened = _RunningTotal((each.period.first, each.probability) for each in candidates)
    closed = _RunningTotal((each.period.last, each.probability) for each in candidates)
    return _normalised([opened.up_to(day) - closed.before(day) for day in days])


def keyword_distribution(
    days: Sequence[date], mentions: Sequence[tuple[date, Mention]]
) -> list[float]:
    """Each mention votes for the days on the side of its post that it points to (section 5.3)."""
    looking_ahead = _RunningTotal((posted, mention.before) for posted, mention in mentions)
    looking_back = _RunningTotal((posted, mention.after) for posted, mention in mentions)
    return _normalised(
        [looking_ahead.before(day) + looking_back.total - looking_back.before(day) for day in days]
    )


class _RunningTotal:
    """Sums dated weights up to any day, so that no day has to visit every mention."""

    def __init__(self, weights: Iterable[tuple[date, float]]) -> None:
        ordered = sorted(weights)
        self._days = [day for day, _ in ordered]
        self._totals = [0.0, *accumulate(weight for _, weight in ordered)]
        self.total = self._totals[-1]

    def before(self, day: date) -> float:
        return self._totals[bisect_left(self._days, day)]

    def up_to(self, day: date) -> float:
        return self._totals[bisect_right(self._days, day)]


def _normalised(scores: list[float]) -> list[float]:
    total = sum(scores)
    return [score / total if total > 0 else 0.0 for score in scores]
