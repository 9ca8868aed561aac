"""What a person or a file said of a post."""

from typing import Self

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from mhmonitor.accounts.models import User
from timelines.models.findings import Spanned
from timelines.models.posts import Post


class LabelQuerySet(models.QuerySet["Label"]):
    def for_care(self) -> Self:
        return self.exclude(origin=Label.Origin.STUDY)


class Label(Spanned):
    """Points at the post and never at a finding, so that it survives re-analysis."""

    class Kind(models.TextChoices):
        SWITCH = "switch"
        ESCALATION = "escalation"
        KEY_PHRASE = "key_phrase"
        TOPIC = "topic"
        SEEN = "seen"  # a clinician has read this statement about safety

    class Origin(models.TextChoices):
        FILE = "file"
        CLINICIAN = "clinician"
        STUDY = "study"

    post = models.ForeignKey(Post, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=12, choices=Kind)
    value = models.CharField(max_length=40, blank=True)  # a topic, or a change's direction
    holds = models.BooleanField(default=True)  # False says "this is not so"

    origin = models.CharField(max_length=10, choices=Origin)
    author = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    objects = LabelQuerySet.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(name="label_span_is_ordered", condition=Q(start__lt=F("end"))),
            models.CheckConstraint(
                name="label_has_author_or_file",
                condition=Q(origin="file") ^ Q(author__isnull=False),
            ),
        ]
