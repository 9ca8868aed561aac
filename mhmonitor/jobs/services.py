"""Puts jobs on their queues. A message holds only an id, and losing or doubling one is harmless."""

from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Now

from mhmonitor.jobs.kinds import kind_of
from mhmonitor.jobs.models import Job

RUN_JOB = "mhmonitor.run_job"
RESEND_AFTER = timedelta(minutes=2)


def enqueue(kind: str, client_id: UUID | None, **arguments: str | None) -> Job:
    """Queue the job unless the same one is waiting.

    One that is running does not count, as it may have read its input before our change.
    """
    job = Job(kind=kind, client_id=client_id, arguments=arguments)
    same = like(job)
    with transaction.atomic():
        # The lock keeps a worker from starting it until our change is there to be read.
        if waiting := same.filter(state=Job.State.QUEUED).select_for_update().first():
            return waiting
        same.filter(state=Job.State.FAILED).delete()
        job.save(force_insert=True)
        send(job)
    return job


def like(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(kind=job.kind, client_id=job.client_id, arguments=job.arguments)


def retry(job: Job) -> None:
    failed = Job.objects.filter(pk=job.pk, state=Job.State.FAILED)
    if failed.update(state=Job.State.QUEUED, attempts=0, error="", done=0, total=0):
        send(job)


def send(job: Job) -> None:
    def publish() -> None:
        from mhmonitor.celery import app

        app.send_task(RUN_JOB, [str(job.pk)], queue=kind_of(job).queue.value, retry=False)
        Job.objects.filter(pk=job.pk, state=Job.State.QUEUED).update(
            overdue_at=Now() + RESEND_AFTER
        )

    # If the broker is down the job stays overdue, and `resend_overdue` finds it.
    transaction.on_commit(publish, robust=True)


def resend_overdue() -> None:
    unfinished = Job.objects.filter(state__in=[Job.State.QUEUED, Job.State.RUNNING])
    for job in unfinished.filter(overdue_at__lte=Now()).order_by("created_at"):
        send(job)


def release_all(*, crashed: bool) -> None:
    """Requeue the jobs that were interrupted. Only safe while no worker is running."""
    attempts = F("attempts") if crashed else F("attempts") - 1
    Job.objects.filter(state=Job.State.RUNNING).update(
        state=Job.State.QUEUED, claim=None, attempts=attempts
    )
    Job.objects.filter(state=Job.State.QUEUED).update(overdue_at=Now())
