"""Stores a timeline's gold summaries and highlights. They never change a care record."""

import hashlib

from django.db import transaction

from evaluation.models import GoldSummary
from mhmonitor.accounts.access import require_role
from mhmonitor.accounts.models import Role, User
from mhmonitor.audit import services as audit
from ml.gold import Gold
from timelines.importers import BadFileError, Export
from timelines.importers.gold import read_gold
from timelines.models import Label, Timeline
from timelines.studies import highlights


def stored_gold(timeline: Timeline) -> Gold:
    summaries = timeline.gold_summaries.order_by("pk").values_list("text", flat=True)
    return Gold(list(summaries), highlights(timeline))


@transaction.atomic
def load_gold(lead: User, timeline: Timeline, export: Export) -> Gold:
    """Adds what the file has and the timeline lacks, so that loading it twice doubles nothing."""
    require_role(lead, Role.STUDY_LEAD)
    gold, post_ids = read_gold(export), _match_posts(timeline, export)
    if not (gold.summaries or gold.highlights):
        raise BadFileError('The file has no "gold" with summaries or highlights.')
    for text in gold.summaries:
        GoldSummary.objects.get_or_create(
            timeline=timeline, text=text, defaults={"loaded_by": lead}
        )
    stored = {(found.annotator, int(found.post), found.span) for found in highlights(timeline)}
    wanted = dict.fromkeys((_code(h.annotator), post_ids[h.post], h.span) for h in gold.highlights)
    Label.objects.bulk_create(
        Label(
            post_id=post_id,
            start=span.start,
            end=span.end,
            kind=Label.Kind.KEY_PHRASE,
            value=annotator,
            origin=Label.Origin.STUDY,
            author=lead,
        )
        for annotator, post_id, span in wanted
        if (annotator, post_id, span) not in stored
    )
    audit.record("gold.load", user=lead, client_id=timeline.client_id, on=timeline)
    return gold


def _code(annotator: str) -> str:
    """The study needs only to tell annotators apart, and a name may be of any length."""
    return hashlib.sha256(annotator.encode()).hexdigest()[:12]


def _match_posts(timeline: Timeline, export: Export) -> dict[str, int]:
    """By text and order, since a file's ids hold only within that file."""
    stored = list(timeline.posts.order_by("posted_at", "pk").values_list("pk", "text"))
    if [text for _, text in stored] != [post.text for post in export.posts]:
        raise BadFileError(
            f"The file's {len(export.posts):,} posts are not this timeline's {len(stored):,}. "
            "Gold must come with just the posts that it was made from."
        )
    return {post.id: pk for post, (pk, _) in zip(export.posts, stored, strict=True)}
