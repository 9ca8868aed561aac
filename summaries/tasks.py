from datetime import date

from mhmonitor.jobs.kinds import Outcome, job_kind
from mhmonitor.jobs.models import Job, Queue
from ml.timeline import Period, Progress
from summaries.services import SUMMARY_JOB, write_summary
from timelines.models import Client


@job_kind(SUMMARY_JOB, Queue.GENERATION, "Writing the summary")
def summarise(job: Job, progress: Progress) -> Outcome:
    if client := Client.objects.filter(pk=str(job.client_id)).first():
        days = {end: day and date.fromisoformat(day) for end, day in job.arguments.items()}
        write_summary(client, Period(**days), job, progress)
    return Outcome.DONE
