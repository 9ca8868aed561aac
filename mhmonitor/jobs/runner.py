"""Runs one step of a job under a lease."""

import logging
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.db import DatabaseError, connection
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Now

from mhmonitor.jobs.kinds import Outcome, kind_of
from mhmonitor.jobs.models import Job
from mhmonitor.jobs.services import like, send
from ml.errors import ExplainedError
from ml.timeline import Progress

LEASE = timedelta(seconds=60)
MOST_ATTEMPTS = 3
SECONDS_BETWEEN_REPORTS = 0.3

logger = logging.getLogger(__name__)


class ClaimLostError(Exception):
    """The job was deleted, or given to another worker."""


def run(job_id: str) -> None:
    claim = uuid.uuid4()
    free = Q(state=Job.State.QUEUED) | Q(state=Job.State.RUNNING, overdue_at__lte=Now())
    # The attempt is counted before the work, so that a crash counts too.
    Job.objects.filter(free, pk=job_id).update(
        state=Job.State.RUNNING, claim=claim, overdue_at=Now() + LEASE, attempts=F("attempts") + 1
    )
    ours = Job.objects.filter(pk=job_id, claim=claim)
    if job := ours.first():
        with suppress(ClaimLostError):
            _attempt(job, ours)


def _attempt(job: Job, ours: QuerySet[Job]) -> None:
    try:
        if job.attempts > MOST_ATTEMPTS:
            raise ExplainedError(
                f"The worker stopped {MOST_ATTEMPTS} times during this job. "
                "The machine may be short of memory."
            )
        with _renewing_lease(ours):
            outcome = kind_of(job).step(job, _reporter(ours))
    except ClaimLostError:
        raise
    except ExplainedError as error:
        ours.update(state=Job.State.FAILED, error=str(error))
    except Exception as error:
        logger.exception("Job %s failed", job.pk)
        # Its own message might quote a post.
        reason = f"An unexpected error occurred ({type(error).__name__}). The log has the details."
        ours.update(state=Job.State.FAILED, error=reason)
    else:
        if outcome is Outcome.DONE:
            ours.update(state=Job.State.DONE)
            like(job).filter(state=Job.State.FAILED).delete()
        elif ours.update(state=Job.State.QUEUED, attempts=0, overdue_at=Now()):
            send(job)


def _reporter(ours: QuerySet[Job]) -> Progress:
    reported = 0.0

    def report(done: int, total: int) -> None:
        nonlocal reported
        if done == total or time.monotonic() - reported > SECONDS_BETWEEN_REPORTS:
            reported = time.monotonic()
            if not ours.update(done=done, total=total):
                raise ClaimLostError

    return report


@contextmanager
def _renewing_lease(ours: QuerySet[Job]) -> Iterator[None]:
    finished = threading.Event()

    def renew() -> None:
        while not finished.wait(LEASE.total_seconds() / 4):
            with suppress(DatabaseError):  # The next renewal is still in time.
                ours.update(overdue_at=Now() + LEASE)
            connection.close()

    thread = threading.Thread(target=renew, daemon=True)
    thread.start()
    try:
        yield
    finally:
        finished.set()
        thread.join()
