from evaluation import runs
from evaluation.models import MetricRun
from mhmonitor.jobs.kinds import Outcome, job_kind
from mhmonitor.jobs.models import Job, Queue
from ml.timeline import Progress


# On the training queue, so that it never stands in front of a clinician's summary for long.
@job_kind(runs.EVALUATION_JOB, Queue.TRAINING, "Running the evaluation")
def evaluate(job: Job, progress: Progress) -> Outcome:
    run, more = MetricRun.objects.filter(pk=job.arguments["run"]).first(), False
    try:
        more = run is not None and runs.take_a_step(run, progress)
    finally:
        if not more:
            runs.forget()
    return Outcome.MORE_TO_DO if more else Outcome.DONE
