"""The data of the mood plot and of the table behind it. None of it is post text."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from statistics import fmean
from typing import Any

from ml.wording import day_in_words
from timelines.course import Moment
from timelines.coverage import Coverage
from timelines.events import RecordedEvent
from timelines.presenters.event_lanes import event_marks
from timelines.presenters.intervals import Interval, divide

MOST_BARS = 60
MOST_POINTS = 1200
MOOD_WORDS = ((-0.6, "very low"), (-0.2, "low"), (0.2, "neutral"), (0.6, "good"), (2, "very good"))


@dataclass(frozen=True)
class TableRow:
    interval: Interval
    mood: str
    changes: list[str]


@dataclass(frozen=True)
class MoodPlot:
    data: dict[str, Any]
    rows: list[TableRow]


def mood_in_words(mood: float) -> str:
    return next(words for limit, words in MOOD_WORDS if mood < limit)


def mood_plot(
    moments: Sequence[Moment],
    days: tuple[date, date],
    gaps: Sequence[tuple[date, date]],
    coverage: Coverage,
    events: Sequence[RecordedEvent],
    new: Collection[int] | None = None,
) -> MoodPlot:
    """With `new`, the posts that it lacks are drawn as ones that the reader has seen before."""
    first, last = days
    intervals = [
        interval for interval in divide(first, last, MOST_BARS, moments) if interval.moments
    ]
    data = {
        "first": first,
        "last": last,
        "gaps": gaps,
        "unknown": coverage.unknown(first, last),
        "points": [_point(moment, new) for moment in _thinned(moments)],
        "events": [mark for mark in event_marks(events) if first <= mark["day"] <= last],
        "bars": [
            {"first": bar.first, "last": bar.last, "name": bar.name, "posts": len(bar.moments)}
            for bar in intervals
        ],
    }
    return MoodPlot(data, [_row(interval) for interval in intervals])


def _thinned(moments: Sequence[Moment]) -> list[Moment]:
    """Where there are too many posts to draw, the lowest and highest of each run stand for it."""
    rated = [moment for moment in moments if moment.mood is not None]
    if len(rated) <= MOST_POINTS:
        return rated
    size = -(-2 * len(rated) // MOST_POINTS)
    kept = []
    for start in range(0, len(rated), size):
        places = sorted(
            range(start, min(start + size, len(rated))), key=lambda n: rated[n].mood or 0
        )
        confirmed = (place for place in places if rated[place].confirmed)
        kept += [rated[place] for place in sorted({places[0], places[-1], *confirmed})]
    return kept


def _point(moment: Moment, new: Collection[int] | None) -> dict[str, Any]:
    change, mood = moment.change, moment.mood or 0.0
    label = f"{day_in_words(moment.day)}: {mood_in_words(mood)}"
    return {
        "post": moment.post_id,
        "day": moment.day,
        "mood": round(mood, 2),
        "label": f"{label}. {_change(moment)}" if change else label,
        "switch": change.switch,
        "escalation": change.escalation,
        "direction": change.direction,
        "confirmed": moment.confirmed,
        "reviewed": new is not None and moment.post_id not in new,
    }


def _row(interval: Interval) -> TableRow:
    moods = [moment.mood for moment in interval.moments if moment.mood is not None]
    changes = dict.fromkeys(_change(moment) for moment in interval.moments if moment.change)
    return TableRow(interval, mood_in_words(fmean(moods)) if moods else "not analysed", [*changes])


def _change(moment: Moment) -> str:
    return f"{moment.change.name} ({'confirmed' if moment.confirmed else 'suggested'})"
