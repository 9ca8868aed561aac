"""Which of a client's posts a summary is of."""

from dataclasses import dataclass, field
from typing import Self

from django.db.models import Q

from ml.timeline import Period
from timelines.models import Review
from timelines.models.posts import PostQuerySet
from timelines.record import CareRecord

FEW_POSTS = 8  # Up to here, reading the posts is quicker than reading about them.


@dataclass(frozen=True)
class Scope:
    """The posts of a period, or with `after_review` those that no review has covered."""

    period: Period = field(default_factory=Period)
    after_review: Review | None = None

    @classmethod
    def new_in(cls, record: CareRecord) -> Self:
        return cls(after_review=record.reviews.last())

    @property
    def key(self) -> str:
        if self.after_review:
            return f"after review {self.after_review.pk}"
        return f"{self.period.first or ''}/{self.period.last or ''}"

    @property
    def columns(self) -> dict[str, object]:
        """As a `Summary` stores it."""
        days = {"first_day": self.period.first, "last_day": self.period.last}
        return {**days, "after_review": self.after_review}

    def posts(self, record: CareRecord) -> PostQuerySet:
        return record.posts.within(self.period).filter(
            Q(reviewed=None) if self.after_review else Q()
        )

    def is_latest(self, record: CareRecord) -> bool:
        """Whether no other post lies among these or after them."""
        if self.after_review:
            first = self.posts(record).order_by("posted_at").values("posted_at")[:1]
            return not self.earlier_posts(record).filter(posted_at__gt=first).exists()
        return not (self.period.last and record.posts.filter(day__gt=self.period.last).exists())

    def earlier_posts(self, record: CareRecord) -> PostQuerySet:
        """What the reader knows already."""
        if self.after_review:
            return record.posts.filter(reviewed__isnull=False)
        first = self.period.first
        return record.posts.filter(day__lt=first) if first else record.posts.none()
