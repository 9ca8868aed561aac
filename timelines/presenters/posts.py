"""A post as a page shows it: its words, highlights, findings and change of mood."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import OuterRef, Subquery

from ml.analysis.changes import Change, Direction
from ml.analysis.topics import Status
from ml.timeline import Span
from timelines.course import Moment, moments_around
from timelines.models import Label, Post
from timelines.presenters.highlighting import Run, runs, surroundings
from timelines.record import CareRecord

STATUS_NAMES: dict[str, str] = {
    Status.PRESENT: "Present",
    Status.UNCLEAR: "Unclear",
    Status.DENIED: "Denied",
    Status.PAST: "In the past",
    Status.OTHER: "Someone else",
}
CHANGE_CHOICES = {
    change.name: change
    for change in [
        Change(),
        *(Change(switch=True, direction=direction) for direction in Direction),
        *(Change(escalation=True, direction=direction) for direction in Direction),
    ]
}


@dataclass(frozen=True)
class PostCard:
    post: Post
    moment: Moment
    neighbours: list[tuple[str, int]]  # "Earlier" and "Later", each with its post's id
    findings: list[Any]  # each with `quote` and `dismissed`
    before: list[Run]  # These two are folded away in a long post.
    runs: list[Run]
    after: list[Run]

    change_choices = tuple(CHANGE_CHOICES)

    @property
    def topics(self) -> list[tuple[str, str]]:
        """Each name and status once."""
        return list(
            dict.fromkeys((f.topic_name, f.status) for f in self.findings if not f.dismissed)
        )


def post_cards(
    record: CareRecord,
    posts: Sequence[tuple[Post, Sequence[Span]]],
    marked_topics: Collection[str] = (),
) -> list[PostCard]:
    """A card for each post and the spans to mark in it, besides those on `marked_topics`."""
    ids = {post.pk for post, _ in posts}
    moment_of = {moment.post_id: moment for moment in moments_around(record, [p for p, _ in posts])}
    neighbours = _neighbours(record, ids)
    findings, given_phrases = defaultdict(list), defaultdict(list)
    for finding in record.findings_and_dismissed.filter(post__in=ids).order_by("start", "-score"):
        findings[finding.post_id].append(finding)
    for label in record.labels.filter(post__in=ids, kind=Label.Kind.KEY_PHRASE):
        given_phrases[label.post_id].append(label.span)

    cards = []
    for post, spans in posts:
        found = findings[post.pk]
        for finding in found:
            finding.quote = finding.span.of(post.text)
        marked = [*spans, *(f.span for f in found if f.topic in marked_topics and not f.dismissed)]
        phrases = given_phrases[post.pk] or _key_phrases(post)
        shown = surroundings(post.text, marked)
        parts = [Span(0, shown.start), shown, Span(shown.end, len(post.text))]
        before, middle, after = (runs(post.text, marked, phrases, part) for part in parts)
        cards.append(
            PostCard(post, moment_of[post.pk], neighbours[post.pk], found, before, middle, after)
        )
    return cards


def _neighbours(record: CareRecord, ids: Collection[int]) -> dict[int, list[tuple[str, int]]]:
    at, others = OuterRef("posted_at"), record.posts.in_order()
    earlier = others.filter(posted_at__lte=at).exclude(posted_at=at, pk__gte=OuterRef("pk"))
    later = others.filter(posted_at__gte=at).exclude(posted_at=at, pk__lte=OuterRef("pk"))
    nearest = [Subquery(side.values("pk")[:1]) for side in (earlier.reverse(), later)]
    return {
        pk: [(name, other) for name, other in [("Earlier", before), ("Later", after)] if other]
        for pk, before, after in record.posts.filter(pk__in=ids).values_list("pk", *nearest)
    }


def _key_phrases(post: Post) -> list[Span]:
    return [Span(*pair) for pair in post.analysis.key_phrases] if hasattr(post, "analysis") else []
