import logging
import uuid
from datetime import timedelta

import pytest
from django.utils import timezone

from mhmonitor.jobs import runner, services
from mhmonitor.jobs.kinds import Outcome, job_kind
from mhmonitor.jobs.models import Job, Queue
from mhmonitor.logs import PrivateFormatter
from ml.errors import ExplainedError

pytestmark = pytest.mark.django_db


def queued(step, client_id=None):
    job_kind("trial", Queue.ANALYSIS, "Trying")(step)
    return services.enqueue("trial", client_id)


def run(job):
    runner.run(job.pk)
    job.refresh_from_db()
    return job


@pytest.fixture
def steps():
    return []


@pytest.fixture
def job(steps):
    return queued(lambda job, progress: steps.append(job.attempts) or Outcome.DONE)


def test_a_message_delivered_twice_does_the_work_once(job, steps):
    assert run(run(job)).state == "done"
    assert steps == [1]


def test_a_job_under_a_live_lease_is_left_alone(job, steps):
    Job.objects.update(state="running", overdue_at=timezone.now() + timedelta(minutes=1))
    assert run(job).state == "running"
    assert steps == []


def test_a_job_whose_lease_ran_out_is_taken_over(job, steps):
    Job.objects.update(state="running", attempts=1, overdue_at=timezone.now())
    assert run(job).state == "done"
    assert steps == [2]


def test_a_job_that_keeps_killing_its_worker_is_given_up(job, steps):
    Job.objects.update(state="running", attempts=3, overdue_at=timezone.now())
    assert "stopped 3 times" in run(job).error
    assert steps == []


def test_the_same_job_waits_only_once_but_is_queued_again_behind_a_running_one(job):
    assert services.enqueue("trial", None) == job
    Job.objects.update(state="running")
    assert services.enqueue("trial", None) != job


def test_a_long_job_goes_back_to_its_queue_between_steps():
    outcomes = iter([Outcome.MORE_TO_DO] * 5 + [Outcome.DONE])
    job = queued(lambda job, progress: next(outcomes))
    assert [run(job).state for _ in range(6)] == ["queued"] * 5 + ["done"]


def test_a_worker_that_was_given_up_on_stops_and_writes_nothing(steps):
    def step(job, progress):
        Job.objects.update(claim=uuid.uuid4())
        progress(1, 1)
        steps.append("went on")

    assert (run(queued(step)).state, steps) == ("running", [])


def test_an_unsent_job_is_sent_by_the_sweep(job, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        services.resend_overdue()
    job.refresh_from_db()
    assert job.overdue_at > timezone.now()


def test_an_unexpected_error_keeps_its_message_out_of_the_page_and_the_log(caplog):
    secret = "words from a post"

    def step(job, progress):
        raise KeyError(secret)

    job = run(queued(step))
    [logged] = [r for r in caplog.records if r.levelno == logging.ERROR]
    logged.exc_text = None  # pytest's own formatter has filled this cache
    assert "KeyError" in job.error
    assert secret not in job.error + PrivateFormatter().format(logged)


def test_a_failed_job_shows_why_and_can_be_retried(signed_in, record):
    problems = ["The disk is full."]

    def step(job, progress):
        if problems:
            raise ExplainedError(problems.pop())
        return Outcome.DONE

    job, page = run(queued(step, record.client.pk)), record.client.get_absolute_url()
    assert "The disk is full." in signed_in.get(page).text
    signed_in.post(f"{page}jobs/{job.pk}/retry/")
    assert run(job).state == "done"
    assert "The disk is full." not in signed_in.get(page).text
