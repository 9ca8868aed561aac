"""Timelines, which are the only way from a client's posts to a study or to training."""

from collections import defaultdict
from typing import Any, cast

from django.db import IntegrityError, transaction

from mhmonitor.accounts.access import require_role
from mhmonitor.accounts.models import Role, User
from mhmonitor.audit import services as audit
from ml.errors import ExplainedError
from ml.gold import Gold, Highlight, PhraseExample
from ml.temporal.times import DateOrder
from ml.timeline import Period, ignore_progress
from ml.timeline import Post as PlainPost
from timelines.file_analysis import AnalysedFile, analyse_exports
from timelines.importers import Export, ImportedPost, Options
from timelines.models import Client, Label, Post, Purpose, Timeline

NEEDS = {
    Timeline.Use.PRACTICE: [Purpose.RESEARCH],
    Timeline.Use.TEST: [Purpose.RESEARCH],
    Timeline.Use.EXAMPLES: [Purpose.RESEARCH, Purpose.TRAINING],
    Timeline.Use.TRAINING: [Purpose.TRAINING],
}


@transaction.atomic
def freeze_timeline(
    lead: User, client: Client, name: str, use: Timeline.Use, period: Period
) -> Timeline:
    """It holds the period's posts that have the consent which this use needs."""
    require_role(lead, Role.STUDY_LEAD)
    Client.objects.select_for_update(no_key=True).get(pk=client.pk)  # One timeline at a time.
    posts = Post.objects.filter(client=client).within(period)
    for purpose in NEEDS[use]:
        posts = posts.consented(purpose)
    if not posts.exists():
        raise ExplainedError(f"No post of that period has consent to {' and '.join(NEEDS[use])}.")
    if other := Timeline.objects.filter(posts__in=posts).exclude(use=use).first():
        raise ExplainedError(
            f"Some of these posts are in “{other.name}”, which is for {other.use}. "
            "A post serves only one use."
        )
    try:
        timeline = Timeline.objects.create(client=client, name=name, use=use)
    except IntegrityError:
        raise ExplainedError("This subject already has a timeline of that name.") from None
    timeline.posts.add(*posts.values_list("pk", flat=True))
    audit.record("timeline.freeze", user=lead, client_id=client.pk, on=timeline)
    return timeline


def analyse_timeline(timeline: Timeline) -> AnalysedFile:
    """Afresh, with the labels that its file gave. Clinicians' rulings belong to care alone."""
    given: dict[int, dict[str, Any]] = defaultdict(lambda: {"key_phrases": ()})
    for label in Label.objects.filter(post__in=timeline.posts.all(), origin=Label.Origin.FILE):
        if label.kind == Label.Kind.KEY_PHRASE:
            given[label.post_id]["key_phrases"] += (label.span,)
        else:
            given[label.post_id][label.kind] = label.holds
    client = timeline.client
    posts = [
        ImportedPost(str(post.pk), post.posted_at, post.text, **given[post.pk])
        for post in timeline.posts.order_by("posted_at", "pk")
    ]
    options = Options(client.zone, cast(DateOrder, client.date_order))
    [analysed] = analyse_exports([Export("", client.birth_date, posts)], options, ignore_progress)
    return analysed


def highlights(timeline: Timeline) -> list[Highlight]:
    marked = Label.objects.filter(
        post__in=timeline.posts.all(), origin=Label.Origin.STUDY, kind=Label.Kind.KEY_PHRASE
    )
    return [
        Highlight(label.value, str(label.post_id), label.span) for label in marked.order_by("pk")
    ]


def phrase_examples() -> list[PhraseExample]:
    timelines = Timeline.objects.filter(use=Timeline.Use.EXAMPLES).consented(Purpose.TRAINING)
    return [
        example
        for timeline in timelines.order_by("pk")
        for example in Gold(highlights=highlights(timeline)).phrase_examples(
            [PlainPost(str(post.pk), post.posted_at, post.text) for post in timeline.posts.all()]
        )
    ]
