import uuid

from django.db import models
from django.utils import timezone


class Queue(models.TextChoices):
    IMPORTS = "imports"
    ANALYSIS = "analysis"
    GENERATION = "generation"
    TRAINING = "training"


class Job(models.Model):
    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    kind = models.CharField(max_length=40)
    client_id = models.UUIDField(null=True, db_index=True)
    arguments = models.JSONField(default=dict)  # ids and dates, never text
    created_at = models.DateTimeField(default=timezone.now)

    state = models.CharField(max_length=10, choices=State, default=State.QUEUED)
    attempts = models.PositiveSmallIntegerField(default=0)  # at the current step
    # Changes with every claim, so that a worker that was given up on can no longer write.
    claim = models.UUIDField(null=True)
    # When to send its message again: the end of the lease, or of our patience with the broker.
    overdue_at = models.DateTimeField(default=timezone.now)

    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    error = models.TextField(blank=True)

    class Meta:
        indexes = [
            models.Index(
                name="unfinished_jobs",
                fields=["overdue_at"],
                condition=models.Q(state__in=["queued", "running"]),
            )
        ]

    @property
    def is_unfinished(self) -> bool:
        return self.state in (self.State.QUEUED, self.State.RUNNING)
