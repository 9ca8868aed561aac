"""A client's moods and changes. They are worked out on demand, so they always follow consent."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from django.db.models import Q

from ml.analysis.changes import REACH_DAYS, Change, Direction, MoodPoint, find_changes
from timelines.models import Label, Post
from timelines.models.posts import PostQuerySet
from timelines.record import CareRecord

CHANGE_KINDS = (Label.Kind.SWITCH, Label.Kind.ESCALATION)
REACH = timedelta(REACH_DAYS)


@dataclass(frozen=True, slots=True)
class Moment:
    post_id: int
    day: date
    analysed: bool
    mood: float | None  # None when the post is not analysed, or not in English
    change: Change
    confirmed: bool  # by a clinician or by the imported file; otherwise it is a suggestion


def moments(record: CareRecord) -> list[Moment]:
    """Every post, oldest first."""
    return _moments(record, record.posts)


def moments_around(record: CareRecord, posts: Iterable[Post]) -> list[Moment]:
    """These posts, and enough of their neighbours to tell their changes."""
    near = Q(pk=None)
    for day in {post.day for post in posts}:
        near |= Q(day__range=(day - REACH, day + REACH))
    return _moments(record, record.posts.filter(near))


def _moments(record: CareRecord, posts: PostQuerySet) -> list[Moment]:
    rows = list(posts.in_order().values_list("pk", "day", "analysis", "analysis__mood"))
    rulings = _rulings(record)
    changes = find_changes(
        [MoodPoint(day, mood, **rulings.get(pk, {})) for pk, day, _, mood in rows]
    )
    return [
        Moment(pk, day, analysis is not None, mood, change, _is_confirmed(rulings.get(pk)))
        for (pk, day, analysis, mood), change in zip(rows, changes, strict=True)
    ]


def _rulings(record: CareRecord) -> dict[int, dict[str, Any]]:
    rulings: dict[int, dict[str, Any]] = defaultdict(dict)
    # The latest wins. A file's labels come with the post, before any clinician's.
    for label in record.labels.filter(kind__in=CHANGE_KINDS).order_by("pk"):
        rulings[label.post_id][label.kind] = label.holds
        if label.value:
            rulings[label.post_id]["direction"] = Direction(label.value)
    return rulings


def _is_confirmed(ruling: dict[str, Any] | None) -> bool:
    return ruling is not None and any(ruling.get(kind) for kind in CHANGE_KINDS)
