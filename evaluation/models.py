import uuid
from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from mhmonitor.accounts.models import User
from summaries.models import Checkpoint
from timelines.models import Purpose, Timeline


class GoldSummary(models.Model):
    timeline = models.ForeignKey(Timeline, models.CASCADE, related_name="gold_summaries")
    text = models.TextField()
    loaded_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)


class MetricRun(models.Model):
    """Some systems, run on some timelines and scored by the paper's automatic metrics."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    metric_models = models.JSONField()  # a `MetricModels`
    started_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)


class ResultQuerySet(models.QuerySet["Result"]):
    def consented(self) -> Self:
        """A result goes with its timeline's research consent, and with its checkpoint."""
        trained = Q(checkpoint=None) | Q(checkpoint__in=Checkpoint.objects.consented())
        return self.filter(trained, timeline__in=Timeline.objects.consented(Purpose.RESEARCH))


class Result(models.Model):
    """One system on one timeline. It is made empty, then written, then scored."""

    run = models.ForeignKey(MetricRun, models.CASCADE, related_name="results")
    timeline = models.ForeignKey(Timeline, models.CASCADE, related_name="+")
    variant = models.CharField(max_length=40)
    checkpoint = models.ForeignKey(Checkpoint, models.CASCADE, null=True, related_name="+")

    raw = models.JSONField(null=True)  # a `RawSummary`
    made_with = models.JSONField(null=True)
    seconds = models.FloatField(null=True)
    scores = models.JSONField(null=True)
    problem = models.TextField(blank=True)  # why it could not be written

    objects = ResultQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint("run", "timeline", "variant", name="one_result")]
