import uuid
from typing import Self

from django.db import models
from django.db.models import Exists, F, OuterRef, Q, Subquery
from django.db.models.lookups import IsNull
from django.utils import timezone

from mhmonitor.accounts.models import User
from ml.summarise.summary import SECTIONS
from timelines.models import Client, Post
from timelines.models.findings import PerhapsSpanned, Spanned
from timelines.record import CareRecord

TIMELINE = "timeline"  # the second layer, stored as one more section
SECTION_CHOICES = {**SECTIONS, TIMELINE: "The timeline in brief"}


class SummaryQuerySet(models.QuerySet["Summary"]):
    def visible_in(self, record: CareRecord) -> Self:
        """A summary is hidden as soon as any post that went into it leaves consent."""
        inputs = Summary.posts.through.objects.filter(summary=OuterRef("pk"))
        # A lookup for each input. As an anti-join, the planner may walk every client's posts.
        consented = Subquery(record.posts.filter(pk=OuterRef("post")).values("pk"))
        outside = inputs.filter(IsNull(consented, True))
        return self.filter(~Exists(outside), client=record.client)


class Summary(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    client = models.ForeignKey(Client, models.CASCADE, related_name="+")
    first_day = models.DateField(null=True)
    last_day = models.DateField(null=True)
    posts = models.ManyToManyField(Post, related_name="+")
    fingerprint = models.CharField(max_length=64)  # of the posts, findings and labels behind it

    system = models.CharField(max_length=20)
    made_with = models.JSONField()  # the models, by job
    raw = models.JSONField()  # unchecked, so never shown to a clinician
    notes = models.JSONField()
    created_at = models.DateTimeField(default=timezone.now)

    objects = SummaryQuerySet.as_manager()


class Sentence(models.Model):
    summary = models.ForeignKey(Summary, models.CASCADE, related_name="sentences")
    section = models.CharField(max_length=20, choices=SECTION_CHOICES)
    subject = models.TextField(blank=True)
    text = models.TextField()
    when = models.CharField(max_length=40)
    origin = models.CharField(max_length=10)

    class Meta:
        ordering = ["pk"]


class Evidence(Spanned):
    sentence = models.ForeignKey(Sentence, models.CASCADE, related_name="evidence")
    post = models.ForeignKey(Post, models.CASCADE, related_name="+")
    quote = models.TextField()

    class Meta:
        ordering = ["pk"]  # strongest first
        constraints = [
            models.CheckConstraint(name="evidence_has_words", condition=Q(start__lt=F("end")))
        ]


class Edit(PerhapsSpanned):
    """A clinician's wording. It hangs on evidence, not on a summary, to outlive regeneration."""

    client = models.ForeignKey(Client, models.CASCADE, related_name="+")
    section = models.CharField(max_length=20, choices=SECTION_CHOICES)
    text = models.TextField(blank=True)  # empty strikes the sentence out
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
