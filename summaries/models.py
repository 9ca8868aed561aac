import uuid
from typing import Any, Self, TypeVar

from django.db import models
from django.db.models import F, OuterRef, Q
from django.utils import timezone

from mhmonitor.accounts.models import User
from ml.summarise.summary import SECTIONS
from timelines.models import Client, Post, Purpose, Review, Timeline
from timelines.models.findings import Spanned
from timelines.models.posts import any_outside
from timelines.record import CareRecord

TIMELINE = "timeline"  # the second layer, stored as one more section
BACKGROUND = "background"  # what a clinician wants above every summary
SECTION_CHOICES = {**SECTIONS, TIMELINE: "The timeline in brief", BACKGROUND: "Background"}

Derived = TypeVar("Derived", bound=models.Model)


class DerivedQuerySet(models.QuerySet[Derived]):
    """Of a model whose `posts` are all those that went into a row."""

    def visible_in(self, record: CareRecord) -> Self:
        """A row is hidden as soon as any of its posts leaves consent."""
        if not record.has_consent:
            return self.none()
        posts: Any = self.model._meta.get_field("posts")
        inputs = posts.remote_field.through.objects.filter(
            **{posts.m2m_field_name(): OuterRef("pk")}
        )
        return self.filter(~any_outside(inputs, record.posts), client=record.client)


class CheckpointQuerySet(models.QuerySet["Checkpoint"]):
    def consented(self) -> Self:
        """One is withdrawn as soon as any post that it was trained on leaves training consent."""
        links = Timeline.posts.through.objects.filter(timeline__checkpoints=OuterRef("pk"))
        return self.filter(~any_outside(links, Post.objects.consented(Purpose.TRAINING)))

    def current(self, system: str) -> "Checkpoint | None":
        finished = self.filter(system=system, state=Checkpoint.State.FINISHED)
        return finished.consented().order_by("created_at").last()


def checkpoint_name(checkpoint: "Checkpoint", _: str) -> str:
    return f"checkpoints/{uuid.uuid4()}.safetensors"


class Checkpoint(models.Model):
    """A TH-VAE or a skeleton model, finished or on its way."""

    class State(models.TextChoices):
        TRAINING = "training"
        CANCELLED = "cancelled"
        FINISHED = "finished"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    system = models.CharField(max_length=20)
    preset = models.CharField(max_length=20)
    minutes = models.PositiveIntegerField()
    timelines = models.ManyToManyField(Timeline, related_name="checkpoints")
    clients = models.ManyToManyField(Client, related_name="+")
    started_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    state = models.CharField(max_length=10, choices=State, default=State.TRAINING)
    segments = models.JSONField(null=True)  # of each timeline, as ids and offsets
    file = models.FileField(upload_to=checkpoint_name, blank=True)  # resumable until finished
    losses = models.JSONField(default=list)  # [seconds trained, loss]
    report = models.JSONField(null=True)  # on held-out passages

    objects = CheckpointQuerySet.as_manager()


class Summary(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    client = models.ForeignKey(Client, models.CASCADE, related_name="+")
    first_day = models.DateField(null=True)
    last_day = models.DateField(null=True)
    # If set, it is of the posts that were new while this was the last review.
    after_review = models.ForeignKey(Review, models.CASCADE, null=True, related_name="+")
    posts = models.ManyToManyField(Post, related_name="+")
    fingerprint = models.CharField(max_length=64)  # of the posts, findings and labels behind it

    system = models.CharField(max_length=20)
    checkpoint = models.ForeignKey(Checkpoint, models.CASCADE, null=True, related_name="+")
    made_with = models.JSONField()  # the models, by job, and the prompts
    raw = models.JSONField()  # unchecked, so never shown to a clinician
    drafts = models.JSONField(
        default=dict
    )  # by evidence, prompt and model, for later ones to reuse
    notes = models.JSONField()
    created_at = models.DateTimeField(default=timezone.now)

    objects = DerivedQuerySet["Summary"].as_manager()


class Sentence(models.Model):
    summary = models.ForeignKey(Summary, models.CASCADE, related_name="sentences")
    section = models.CharField(max_length=20, choices=SECTION_CHOICES)
    subject = models.TextField(blank=True)
    text = models.TextField()
    when = models.CharField(max_length=40)
    recurrence = models.TextField(blank=True, default="")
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


class Edit(models.Model):
    """A clinician's wording. It hangs on evidence, not on a summary, to outlive regeneration."""

    client = models.ForeignKey(Client, models.CASCADE, related_name="+")
    section = models.CharField(max_length=20, choices=SECTION_CHOICES)
    posts = models.ManyToManyField(Post, through="EditEvidence", related_name="+")
    scope = models.CharField(max_length=40, default="")  # where it shows, if it has no evidence
    subject = models.TextField(blank=True, default="")
    text = models.TextField(blank=True)  # empty strikes the sentence out
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    retired_at = models.DateTimeField(null=True)  # when it was reworded or removed

    objects = DerivedQuerySet["Edit"].as_manager()


class EditEvidence(Spanned):
    edit = models.ForeignKey(Edit, models.CASCADE, related_name="evidence")
    post = models.ForeignKey(Post, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["pk"]


class SignedNote(models.Model):
    """A case note as a clinician signed it. A trigger keeps it from changing."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    client = models.ForeignKey(Client, models.CASCADE, related_name="+")
    posts = models.ManyToManyField(Post, related_name="+")
    content = models.JSONField()  # a `CaseNote`
    digest = models.CharField(max_length=64)  # of the draft that was read
    signer = models.ForeignKey(User, models.PROTECT, related_name="+")
    signed_at = models.DateTimeField(default=timezone.now)

    objects = DerivedQuerySet["SignedNote"].as_manager()
