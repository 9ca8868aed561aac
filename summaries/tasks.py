from datetime import date

from mhmonitor.jobs.kinds import Outcome, job_kind
from mhmonitor.jobs.models import Job, Queue
from ml.summarise.systems import DEFAULT
from ml.timeline import Period, Progress
from summaries.models import Checkpoint
from summaries.scope import Scope
from summaries.services.training import TRAINING_JOB, train_a_while
from summaries.services.writing import SUMMARY_JOB, write_summary
from timelines.models import Client
from timelines.record import CareRecord


@job_kind(SUMMARY_JOB, Queue.GENERATION, "Writing the summary")
def summarise(job: Job, progress: Progress) -> Outcome:
    if client := Client.objects.filter(pk=str(job.client_id)).first():
        record = CareRecord(client)
        write_summary(
            record, _scope(record, job), job.arguments.get("system", DEFAULT), job, progress
        )
    return Outcome.DONE


@job_kind(TRAINING_JOB, Queue.TRAINING, "Training a model")
def train(job: Job, progress: Progress) -> Outcome:
    checkpoint = Checkpoint.objects.filter(pk=job.arguments["checkpoint"]).first()
    return (
        Outcome.MORE_TO_DO if checkpoint and train_a_while(checkpoint, progress) else Outcome.DONE
    )


def _scope(record: CareRecord, job: Job) -> Scope:
    if job.arguments.get("posts") == "new":
        return Scope.new_in(record)
    days = (job.arguments["first"], job.arguments["last"])
    return Scope(Period(*(day and date.fromisoformat(day) for day in days)))
