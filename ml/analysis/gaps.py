"""Silences that are long for this writer."""

from collections.abc import Sequence
from datetime import date, timedelta
from itertools import pairwise
from statistics import median

SHORTEST_GAP_DAYS = 14
TIMES_THE_USUAL = 4


def find_gaps(days: Sequence[date], known_until: date | None = None) -> list[tuple[date, date]]:
    """The first and last day of each silence, given the ordered days of posts.

    With `known_until`, the last day for which all posts are in, a final silence counts too.
    """
    edges = list(dict.fromkeys(days))
    usual = median([(b - a).days for a, b in pairwise(edges)]) if len(edges) > 4 else 0
    shortest = max(SHORTEST_GAP_DAYS, TIMES_THE_USUAL * usual)
    day = timedelta(1)
    if edges and known_until:
        edges.append(known_until + day)
    return [(a + day, b - day) for a, b in pairwise(edges) if (b - a).days > shortest]
