"""Records that the care team has been through some posts."""

from django.db import transaction

from ml.errors import ExplainedError
from timelines import signals
from timelines.models import Client, Review, ReviewedPost
from timelines.models.posts import PostQuerySet
from timelines.record import OpenRecord


class PageOutdatedError(ExplainedError):
    """What the clinician is vouching for is no longer what they were shown."""


@transaction.atomic
def mark_reviewed(record: OpenRecord, posts: PostQuerySet, shown: str) -> None:
    """`shown` is the `key` that these posts had when the clinician looked at them."""
    Client.objects.select_for_update(no_key=True).get(pk=record.client.pk)  # One review at a time.
    # Read before the key, so that a post that arrives in between is refused rather than covered.
    new = list(posts.filter(reviewed=None).values_list("pk", "analysis"))
    if new and posts.key() != shown:
        raise PageOutdatedError("The posts changed after that page was shown. Look again first.")
    if any(analysis is None for _, analysis in new):
        raise PageOutdatedError("Some of these posts have not been read for safety statements yet.")
    if new:
        review = Review.objects.create(client=record.client, reviewer=record.user)
        covered = (ReviewedPost(post_id=pk, review=review) for pk, _ in new)
        ReviewedPost.objects.bulk_create(covered, batch_size=5000)
        record.audit("review.record", review)
        signals.reviewed.send(Client, client=record.client)


@transaction.atomic
def undo_review(record: OpenRecord, review: Review) -> None:
    record.audit("review.undo", review)
    review.delete()
    signals.reviewed.send(Client, client=record.client)
