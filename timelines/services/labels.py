"""A clinician's rulings on what the models found."""

from collections.abc import Iterable

from django.db import transaction

from ml.analysis.changes import Change
from ml.timeline import Span
from timelines.models import Label, Post
from timelines.record import OpenRecord


@transaction.atomic
def dismiss_finding(record: OpenRecord, post: Post, span: Span, topic: str) -> None:
    _label(record, post, span, Label.Kind.TOPIC, topic, holds=False)
    record.audit("finding.dismiss", post)


@transaction.atomic
def restore_finding(record: OpenRecord, post: Post, span: Span, topic: str) -> None:
    same_words = record.labels.filter(post=post, start__lt=span.end, end__gt=span.start)
    same_words.filter(kind=Label.Kind.TOPIC, value=topic, holds=False).delete()
    record.audit("finding.restore", post)


@transaction.atomic
def mark_seen(record: OpenRecord, statements: Iterable[tuple[Post, Span]]) -> None:
    for post, span in statements:
        _label(record, post, span, Label.Kind.SEEN)
        record.audit("safety.seen", post)


@transaction.atomic
def rule_on_change(record: OpenRecord, post: Post, change: Change) -> None:
    """Confirm, add or correct a change at this post. An empty `change` rejects one."""
    whole = Span(0, len(post.text))
    direction = change.direction or ""
    _label(record, post, whole, Label.Kind.SWITCH, direction, holds=change.switch)
    _label(record, post, whole, Label.Kind.ESCALATION, direction, holds=change.escalation)
    record.audit("change.rule", post)


def _label(
    record: OpenRecord,
    post: Post,
    span: Span,
    kind: Label.Kind,
    value: str = "",
    holds: bool = True,
) -> None:
    Label.objects.create(
        post=post,
        start=span.start,
        end=span.end,
        kind=kind,
        value=value,
        holds=holds,
        origin=Label.Origin.CLINICIAN,
        author=record.user,
    )
