"""Chooses the passages that the language model will see. Recall is won or lost here."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ml.analysis.changes import Direction
from ml.summarise.aspects import BETTER, LATELY, SOMEONE_ELSES, WORSE, Aspect
from ml.summarise.passages import Passage
from ml.summarise.summary import AnalysedPost

MOST_PASSAGES = 24
# Time is counted in the code points that the language model could read in it.
LEAST_BUDGET, BUDGET_PER_CODE_POINT, MOST_BUDGET = 3700, 0.3, 6600
COST_OF_A_CLAUSE = 135
LEAST_WORTH = 0.52
# What a passage is still worth for each one already taken from its theme, or its section.
THEME_REPEAT, SECTION_REPEAT = 0.8, 0.97
FEWEST_POSTS_FOR_A_COURSE, RECENT_POSTS, RECENT_PASSAGES = 10, 3, 3
LONGEST_TURN_DAYS = 7


@dataclass(frozen=True)
class Pick:
    passage: Passage
    role: Aspect | None = None  # its part in the course of the timeline, if it has one

    @property
    def cost(self) -> int:
        return COST_OF_A_CLAUSE + self.passage.length


def choose(passages: Sequence[Passage], posts: Sequence[AnalysedPost]) -> list[Pick]:
    """Those that say most for their cost, spread over themes and time. The best come first."""
    chosen = list(_course(passages, posts)) if len(posts) >= FEWEST_POSTS_FOR_A_COURSE else []
    taken = {id(pick.passage) for pick in chosen}
    candidates = [Pick(p) for p in _worth_telling(passages) if id(p) not in taken]
    budget = LEAST_BUDGET + BUDGET_PER_CODE_POINT * sum(len(post.text) for post in posts)
    room = min(budget, MOST_BUDGET) - sum(pick.cost for pick in chosen)
    whole = max((posts[-1].day - posts[0].day).days, 1) if posts else 1

    def value(pick: Pick) -> float:
        own, others = pick.passage, [other.passage for other in chosen if not other.role]
        alike = [other for other in others if other.theme and other.theme == own.theme]
        beside = sum(other.section == own.section for other in others)
        days = min((abs((own.post.day - other.post.day).days) for other in alike), default=whole)
        repeats = THEME_REPEAT ** len(alike) * SECTION_REPEAT**beside
        return own.worth * repeats * (0.85 + 0.15 * days / whole) / math.sqrt(pick.cost)

    while len(chosen) < MOST_PASSAGES and (candidates := [c for c in candidates if c.cost <= room]):
        chosen.append(best := max(candidates, key=value))
        candidates = [candidate for candidate in candidates if candidate is not best]
        room -= best.cost
    return chosen


def _worth_telling(passages: Sequence[Passage]) -> Iterator[Passage]:
    about_others = {passage.post.id for passage in passages if passage.aspect is SOMEONE_ELSES}
    for passage in passages:
        # One word about another person's troubles is usually sympathy with a stranger.
        stranger = passage.aspect is SOMEONE_ELSES and len(about_others) == 1 and not passage.person
        # Mistaking small talk for a strength does less harm than mistaking it for a difficulty.
        if passage.worth >= LEAST_WORTH * (0.6 if passage.mood > 0 else 1) and not stranger:
            yield passage


def _course(passages: Sequence[Passage], posts: Sequence[AnalysedPost]) -> Iterator[Pick]:
    """Where the client has got to, and the sharpest turn on the way."""
    recent = {post.id for post in posts[-RECENT_POSTS:]}
    latest = [p for p in passages if p.post.id in recent and p.worth >= 0.6 * LEAST_WORTH]
    yield from (Pick(passage, LATELY) for passage in latest[-RECENT_PASSAGES:])

    best_of = {passage.post.id: passage for passage in sorted(passages, key=lambda p: p.worth)}
    telling = [p for p in best_of.values() if p.worth >= LEAST_WORTH and p.post.id not in recent]
    turns = [
        (before, after)
        for before, after in pairwise(sorted(telling, key=lambda p: p.post.posted_at))
        if after.post.change.switch
        and before.mood * after.mood < 0
        and (after.post.day - before.post.day).days <= LONGEST_TURN_DAYS
    ]
    if turns:
        before, after = max(turns, key=lambda turn: turn[1].worth)
        role = BETTER if after.post.change.direction is Direction.BETTER else WORSE
        yield from (Pick(before, role), Pick(after, role))
