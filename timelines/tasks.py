from mhmonitor.jobs.kinds import Outcome, job_kind
from mhmonitor.jobs.models import Job, Queue
from ml.timeline import Progress
from timelines.models import Client, Import
from timelines.services.analysis import ANALYSIS_JOB, analyse_next_posts
from timelines.services.importing import IMPORT_JOB, run_import


@job_kind(IMPORT_JOB, Queue.IMPORTS, "Importing the file")
def import_file(job: Job, progress: Progress) -> Outcome:
    if upload := Import.objects.filter(pk=job.arguments["upload"]).first():
        run_import(upload, job)
    return Outcome.DONE


@job_kind(ANALYSIS_JOB, Queue.ANALYSIS, "Reading the posts")
def analyse_posts(job: Job, progress: Progress) -> Outcome:
    client = Client.objects.filter(pk=str(job.client_id)).first()
    return Outcome.MORE_TO_DO if client and analyse_next_posts(client, progress) else Outcome.DONE
