"""Moments of Change: sudden switches and gradual escalations in a series of moods."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum
from itertools import groupby

# Across a longer silence nobody can say whether a change was sudden or gradual.
LONGEST_GAP_DAYS = 30

SWITCH_JUMP = 0.95  # from the recent mood, on a scale from -1 to 1
SWITCH_LANDING = 0.45  # how far from neutral it must end
SWITCH_MEMORY = 3  # posts that make up the recent mood

ESCALATION_ENTRY = 0.2  # how far from neutral each of its posts must be
ESCALATION_PEAK = 0.6
ESCALATION_GROWTH = 0.05  # of its second half over its first
SHORTEST_ESCALATION = 3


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
    for place in range(1, len(moods)):
        sign = 1 if moods[place] > 0 else -1
        recent = [sign * mood for mood in moods[max(place - SWITCH_MEMORY, 0) : place]]
        landing = sign * moods[place]
        if landing >= SWITCH_LANDING and recent[-1] < 0.2 and landing - min(recent) >= SWITCH_JUMP:
            yield place


def _escalations(moods: Sequence[float]) -> Iterator[slice]:
    start = 0
    for side, run in groupby(moods, lambda m: (m >= ESCALATION_ENTRY) - (m <= -ESCALATION_ENTRY)):
        strengths = [side * mood for mood in run]
        if side and len(strengths) >= SHORTEST_ESCALATION and max(strengths) >= ESCALATION_PEAK:
            yield slice(start, start + len(strengths))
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
