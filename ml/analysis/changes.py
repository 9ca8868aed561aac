"""Moments of Change: sudden switches and gradual escalations in a series of moods."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum
from itertools import groupby, pairwise
from statistics import fmean

# Across a longer silence nobody can say whether a change was sudden or gradual.
LONGEST_GAP_DAYS = 30

# Moods run from -1 to 1.
SWITCH_JUMP = 0.9  # from the post before
SWITCH_LANDING = 0.3  # how far from neutral it must end

ESCALATION_ENTRY = 0.25  # how far from neutral each of its posts must be
ESCALATION_PEAK = 0.5
NEARLY_THE_PEAK = 0.2
EASING = 0.05  # A run whose second half is milder by this much is no escalation.
SHORTEST_ESCALATION, LONGEST_ESCALATION = 3, 6  # posts

# How far the posts that make up one change can lie from each other.
REACH_DAYS = (LONGEST_ESCALATION - 1) * LONGEST_GAP_DAYS


class Direction(StrEnum):
    BETTER = "better"
    WORSE = "worse"


@dataclass(frozen=True, slots=True)
class MoodPoint:
    """A post. Where a person or a file has ruled on a change, the ruling outranks detection."""

    day: date
    mood: float | None
    switch: bool | None = None
    escalation: bool | None = None
    direction: Direction | None = None


@dataclass(frozen=True, slots=True)
class Change:
    switch: bool = False
    escalation: bool = False
    direction: Direction | None = None

    def __bool__(self) -> bool:
        return self.switch or self.escalation

    @property
    def name(self) -> str:
        if not self:
            return "No change"
        turn = {Direction.BETTER: "lift", Direction.WORSE: "fall", None: "change"}[self.direction]
        return f"{'Sudden' if self.switch else 'Gradual'} {turn}"


def find_changes(points: Sequence[MoodPoint]) -> list[Change]:
    """One result per point. The points must be in order of time."""
    found = [Change()] * len(points)
    for stretch in _unbroken_stretches(points):
        moods = [points[place].mood or 0.0 for place in stretch]
        for run in _escalations(moods):
            for place in stretch[run]:
                found[place] = Change(escalation=True, direction=_direction(moods[run.start]))
        for at in _switches(moods):
            found[stretch[at]] = replace(
                found[stretch[at]], switch=True, direction=_direction(moods[at])
            )
    return [_with_rulings(point, change) for point, change in zip(points, found, strict=True)]


def segments(changes: Sequence[Change]) -> Iterator[slice]:
    """The stretches between changes. A switch opens one, and an escalation is one of its own."""
    start = 0
    for place in range(1, len(changes)):
        before, now = changes[place - 1], changes[place]
        turned = now.escalation and now.direction != before.direction
        if now.switch or now.escalation != before.escalation or turned:
            yield slice(start, place)
            start = place
    if changes:
        yield slice(start, len(changes))


def _unbroken_stretches(points: Sequence[MoodPoint]) -> Iterator[list[int]]:
    stretch: list[int] = []
    for place, point in enumerate(points):
        if point.mood is not None:
            if stretch and (point.day - points[stretch[-1]].day).days > LONGEST_GAP_DAYS:
                yield stretch
                stretch = []
            stretch.append(place)
    yield stretch


def _switches(moods: Sequence[float]) -> Iterator[int]:
    for place, (before, now) in enumerate(pairwise(moods), 1):
        if abs(now) >= SWITCH_LANDING and abs(now - before) >= SWITCH_JUMP:
            yield place


def _escalations(moods: Sequence[float]) -> Iterator[slice]:
    """In each run of posts on one side of neutral, those that lead up to its peak."""
    start = 0
    for side, run in groupby(moods, lambda m: (m >= ESCALATION_ENTRY) - (m <= -ESCALATION_ENTRY)):
        strengths = [side * mood for mood in run]
        peak = max(strengths)
        end = max(
            n for n, strength in enumerate(strengths, 1) if strength >= peak - NEARLY_THE_PEAK
        )
        climb = strengths[:end][-LONGEST_ESCALATION:]
        if peak >= ESCALATION_PEAK and len(climb) >= SHORTEST_ESCALATION:
            half = len(climb) // 2
            if fmean(climb[:half]) - fmean(climb[half:]) < EASING:
                yield slice(start + end - len(climb), start + end)
        start += len(strengths)


def _with_rulings(point: MoodPoint, detected: Change) -> Change:
    if point.switch is None and point.escalation is None:
        return detected
    switch = detected.switch if point.switch is None else point.switch
    escalation = detected.escalation if point.escalation is None else point.escalation
    if not (switch or escalation):
        return Change()
    guess = None if point.mood is None else _direction(point.mood)
    return Change(switch, escalation, point.direction or detected.direction or guess)


def _direction(mood: float) -> Direction:
    return Direction.BETTER if mood > 0 else Direction.WORSE
