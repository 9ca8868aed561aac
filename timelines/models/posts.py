"""The client's words, and how they got here."""

import uuid
from typing import Any, Self

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Count, Exists, Max, OuterRef, Q, Subquery, Sum
from django.db.models.lookups import IsNull
from django.utils import timezone

from mhmonitor.accounts.models import User
from ml.timeline import Period
from timelines.models.clients import Client, Consent, Purpose, Source


def upload_name(upload: "Import", _: str) -> str:
    """The file's own name often holds the client's."""
    return f"uploads/{upload.pk}"


class Import(models.Model):
    class State(models.TextChoices):
        WAITING = "waiting"
        PUBLISHED = "published"
        REFUSED = "refused"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    source = models.ForeignKey(Source, models.CASCADE, related_name="imports")
    uploaded_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    complete_until = models.DateField()  # the day of the export

    file = models.FileField(upload_to=upload_name, blank=True)  # deleted once it has been read
    date_order = models.CharField(max_length=3, choices=Client.DateOrder, blank=True)
    author = models.CharField(max_length=200, blank=True)

    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    format = models.CharField(max_length=30, blank=True)
    # The first and last day of each stretch for which it stored every post.
    covers = ArrayField(ArrayField(models.DateField(), size=2), default=list)
    added = models.PositiveIntegerField(default=0)
    skipped = models.JSONField(default=dict)  # reason: count
    problem = models.TextField(blank=True)


class PostQuerySet(models.QuerySet["Post"]):
    def consented(self, purpose: Purpose) -> Self:
        covering = Consent.objects.in_force().filter(
            Q(posts_from=None) | Q(posts_from__lte=OuterRef("day")),
            Q(posts_until=None) | Q(posts_until__gte=OuterRef("day")),
            purpose=purpose,
            sources=OuterRef("source"),
        )
        return self.filter(Exists(covering), withheld=False)

    def within(self, period: Period) -> Self:
        limits = {"day__gte": period.first, "day__lte": period.last}
        return self.filter(**{lookup: day for lookup, day in limits.items() if day})

    def in_order(self) -> Self:
        return self.order_by("posted_at", "pk")

    def key(self) -> str:
        """Differs once a post has joined or left."""
        return "-".join(map(str, self.aggregate(Count("pk"), Sum("pk"), Max("pk")).values()))


class Post(models.Model):
    """A trigger keeps the text from changing, so that offsets into it hold for ever."""

    class Precision(models.TextChoices):
        INSTANT = "instant"
        CLOCK = "clock"  # a time without a zone, taken to be the client's
        DAY = "day"

    client = models.ForeignKey(Client, models.CASCADE, related_name="+", db_index=False)
    source = models.ForeignKey(Source, models.CASCADE, related_name="+", db_index=False)
    imported_in = models.ForeignKey(Import, models.RESTRICT, related_name="+")
    external_id = models.CharField(max_length=200)
    # Recognises the post in a later export. Ids cannot: some hold for one file only.
    fingerprint = models.UUIDField()

    posted_at = models.DateTimeField()
    precision = models.CharField(max_length=10, choices=Precision)
    day = models.DateField()  # in the client's time zone
    text = models.TextField()
    withheld = models.BooleanField(db_default=False)

    objects = PostQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["client", "posted_at", "id"])]
        constraints = [models.UniqueConstraint("source", "fingerprint", name="each_post_once")]

    @property
    def has_time(self) -> bool:
        return self.precision != self.Precision.DAY


class TimelineQuerySet(models.QuerySet["Timeline"]):
    def consented(self, purpose: Purpose) -> Self:
        """Those of which every post is."""
        links = Timeline.posts.through.objects.filter(timeline=OuterRef("pk"))
        return self.filter(~any_outside(links, Post.objects.consented(purpose)))


def any_outside(links: models.QuerySet[Any], allowed: PostQuerySet) -> Exists:
    """Whether the `post` of any link is not among the allowed."""
    # A lookup for each link. As an anti-join, the planner may walk every client's posts.
    found = Subquery(allowed.filter(pk=OuterRef("post")).values("pk"))
    return Exists(links.filter(IsNull(found, True)))


class Timeline(models.Model):
    """A frozen, named set of one client's posts: the unit of studies and of training."""

    class Use(models.TextChoices):
        PRACTICE = "practice", "Practice"
        TEST = "test", "Test"
        EXAMPLES = "examples", "Examples for prompts"
        TRAINING = "training", "Training only"

    use = models.CharField(max_length=10, choices=Use, default=Use.TRAINING)
    client = models.ForeignKey(Client, models.CASCADE, related_name="+")
    name = models.CharField(max_length=100)
    posts = models.ManyToManyField(Post, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    objects = TimelineQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint("client", "name", name="one_timeline_a_name")]

    def __str__(self) -> str:
        return f"{self.client.pseudonym}: {self.name}"
