"""Gathers passages into bundles, one for each sentence. Recall is won or lost here.

Bundles are formed without regard to the budget, so that a new post changes only those it joins.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from ml.analysis.changes import Direction
from ml.summarise.aspects import BETTER, LATELY, SOMEONE_ELSES, WORSE, Aspect
from ml.summarise.passages import Passage
from ml.summarise.summary import AnalysedPost
from ml.timeline import shares

MOST_BUNDLES = 13
PASSAGES_PER_BUNDLE, BUNDLES_PER_THEME = 3, 2
# Time is counted in the code points that the language model could read in it.
LEAST_BUDGET, BUDGET_PER_CODE_POINT, MOST_BUDGET = 4200, 0.27, 7200
COST_OF_A_SENTENCE = 245
LEAST_WORTH = 0.52
SECTION_REPEAT = 0.94  # what a bundle is still worth for each one already in its section
FEWEST_POSTS_FOR_A_COURSE, RECENT_POSTS = 10, 4


@dataclass(frozen=True)
class Bundle:
    aspect: Aspect | None  # our guess, which the language model may overrule
    passages: Sequence[Passage]  # oldest first

    @property
    def excerpts(self) -> list[str]:
        """One for each post."""
        by_post = groupby(self.passages, lambda passage: passage.post.id)
        return [" ".join(passage.evidence.quote for passage in some) for _, some in by_post]

    @property
    def section(self) -> str:
        return self.aspect.section if self.aspect else ""

    @property
    def best(self) -> Passage:
        return max(self.passages, key=lambda passage: passage.worth)

    @property
    def cost(self) -> int:
        return COST_OF_A_SENTENCE + sum(passage.length for passage in self.passages)

    @property
    def worth(self) -> float:
        """More of the same adds less."""
        ranked = sorted((passage.worth for passage in self.passages), reverse=True)
        return sum(worth * 0.65**place for place, worth in enumerate(ranked))


def choose(passages: Sequence[Passage], posts: Sequence[AnalysedPost]) -> list[Bundle]:
    """The bundles that say most for their cost, spread over the sections. The best come first."""
    chosen = list(_course(passages, posts)) if len(posts) >= FEWEST_POSTS_FOR_A_COURSE else []
    taken = {id(passage) for bundle in chosen for passage in bundle.passages}
    rest = [p for p in passages if id(p) not in taken and p.worth >= _least_worth(p)]
    candidates = list(_themes(rest))
    budget = LEAST_BUDGET + BUDGET_PER_CODE_POINT * sum(len(post.text) for post in posts)
    room = min(budget, MOST_BUDGET) - sum(bundle.cost for bundle in chosen)
    sections: Counter[str] = Counter()

    def value(bundle: Bundle) -> float:
        repeats = SECTION_REPEAT ** sections[bundle.section]
        return repeats * bundle.worth / math.sqrt(bundle.cost)

    while len(chosen) < MOST_BUNDLES and (candidates := [b for b in candidates if b.cost <= room]):
        chosen.append(best := max(candidates, key=value))
        candidates.remove(best)
        sections[best.section] += 1
        room -= best.cost
    return chosen


def _least_worth(passage: Passage) -> float:
    """Mistaking small talk for a strength does less harm than mistaking it for a difficulty."""
    return LEAST_WORTH * (0.6 if passage.mood > 0 else 1)


def _course(passages: Sequence[Passage], posts: Sequence[AnalysedPost]) -> Iterator[Bundle]:
    """Where the client has got to, and the sharpest turn on the way."""
    best_of = {passage.post.id: passage for passage in sorted(passages, key=lambda p: p.worth)}
    recent = {post.id for post in posts[-RECENT_POSTS:]}
    latest = [p for p in passages if p.post.id in recent and p.worth >= 0.6 * LEAST_WORTH]
    if latest:
        yield Bundle(LATELY, latest[-PASSAGES_PER_BUNDLE:])
    telling = [p for p in best_of.values() if p.worth >= LEAST_WORTH and p.post.id not in recent]
    turns = [
        Bundle(
            BETTER if after.post.change.direction is Direction.BETTER else WORSE, [before, after]
        )
        for before, after in pairwise(sorted(telling, key=lambda p: p.post.posted_at))
        if after.post.change.switch
        and before.mood * after.mood < 0
        and (after.post.day - before.post.day).days <= 7
    ]
    if turns:
        yield max(turns, key=lambda bundle: bundle.passages[-1].worth)


def _themes(passages: Sequence[Passage]) -> Iterator[Bundle]:
    themes: dict[str, list[Passage]] = defaultdict(list)
    unnamed: dict[bool, list[Passage]] = defaultdict(list)
    troubled = {p.person for p in passages if p.aspect is SOMEONE_ELSES and p.person}
    for passage in passages:
        if passage.person in troubled and (not passage.aspect or passage.mood > -0.3):
            themes[SOMEONE_ELSES.name].append(replace(passage, aspect=SOMEONE_ELSES))
        elif passage.aspect:
            themes[passage.aspect.theme or passage.aspect.name].append(passage)
        elif passage.person:
            themes[passage.person].append(passage)
        else:
            unnamed[passage.mood > 0].append(passage)
    for found in themes.values():
        # One word about another person's troubles is usually sympathy with a stranger.
        if found[0].aspect is SOMEONE_ELSES and len({p.post.id for p in found}) == 1:
            continue
        kept = _spread(found, PASSAGES_PER_BUNDLE * BUNDLES_PER_THEME - 1)
        for part in shares(kept, -(-len(kept) // PASSAGES_PER_BUNDLE)):
            yield Bundle(max(part, key=lambda passage: passage.worth).aspect, part)
    for found in unnamed.values():
        yield from _episodes(found)


def _spread(passages: Sequence[Passage], most: int) -> list[Passage]:
    """The best, preferring those far in time from the ones already taken."""
    whole = max((passages[-1].post.day - passages[0].post.day).days, 1)
    kept: list[Passage] = []

    def value(passage: Passage) -> float:
        days = min((abs((passage.post.day - other.post.day).days) for other in kept), default=whole)
        return passage.worth * (0.8 + 0.2 * days / whole if days else 0.5)

    while len(kept) < min(most, len(passages)):
        kept.append(max((p for p in passages if p not in kept), key=value))
    return [passage for passage in passages if passage in kept]


def _episodes(passages: Sequence[Passage]) -> Iterator[Bundle]:
    """Without an aspect to go by, passages of one mood from one week likely tell one story."""
    waiting = list(passages)
    while waiting:
        pair = waiting[:2]
        close = (pair[-1].post.day - pair[0].post.day).days <= 7
        yield (bundle := Bundle(None, pair if close else pair[:1]))
        del waiting[: len(bundle.passages)]
