"""Runs systems on timelines and scores them, one summary to a step."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from functools import lru_cache
from uuid import UUID

from django.db import transaction
from django.db.models import F

from evaluation.gold import stored_gold
from evaluation.models import MetricRun, Result
from evaluation.tables import tables
from mhmonitor.accounts.access import require_role
from mhmonitor.accounts.models import Role, User
from mhmonitor.audit import services as audit
from mhmonitor.jobs import services as jobs
from mhmonitor.jobs.models import Job
from ml.errors import ExplainedError
from ml.metrics.presets import PRESETS, MetricModels
from ml.metrics.registry import Scores
from ml.metrics.scoring import Scorer
from ml.metrics.tables import Table
from ml.runtime.language_model import PromptTooLongError
from ml.summarise.summary import RawSummary
from ml.summarise.systems import SYSTEMS, TRAINED_SYSTEMS, VARIANTS, Summariser
from ml.timeline import Post, Progress
from summaries.models import Checkpoint
from summaries.services.training import checkpoint_files
from timelines.installed_models import installed_models
from timelines.models import Purpose, Timeline
from timelines.models.posts import TimelineQuerySet
from timelines.studies import analyse_timeline, phrase_examples

EVALUATION_JOB = "evaluation"


def scorable_timelines() -> TimelineQuerySet:
    uses = [Timeline.Use.PRACTICE, Timeline.Use.TEST]
    return Timeline.objects.filter(use__in=uses).consented(Purpose.RESEARCH)


@transaction.atomic
def start_run(
    lead: User, *, timelines: Iterable[Timeline], variants: Sequence[str], preset: str
) -> MetricRun:
    require_role(lead, Role.STUDY_LEAD)
    chosen = scorable_timelines().filter(pk__in=[timeline.pk for timeline in timelines])
    if len({timeline.use for timeline in chosen}) != 1:
        raise ExplainedError("Choose practice timelines or test timelines, and not both.")
    systems = {VARIANTS[name].system for name in variants}
    checkpoints = {s: Checkpoint.objects.current(s) for s in TRAINED_SYSTEMS if s in systems}
    if untrained := [SYSTEMS[system] for system, found in checkpoints.items() if not found]:
        raise ExplainedError(f"Train {' and '.join(untrained)} on the Models page first.")
    run = MetricRun.objects.create(metric_models=asdict(PRESETS[preset]), started_by=lead)
    for timeline in chosen:
        audit.record("evaluation.start", user=lead, client_id=timeline.client_id, on=run)
        for name in variants:
            checkpoint = checkpoints.get(VARIANTS[name].system)
            run.results.create(timeline=timeline, variant=name, checkpoint=checkpoint)
    jobs.enqueue(EVALUATION_JOB, None, run=str(run.pk))
    return run


def run_job(run: MetricRun) -> Job:
    return Job.objects.get(kind=EVALUATION_JOB, arguments={"run": str(run.pk)})


def take_a_step(run: MetricRun, progress: Progress) -> bool:
    """All are written before any is scored. Says whether anything may remain."""
    results = Result.objects.filter(run=run, problem="").consented().order_by("pk")
    unwritten, unscored = results.filter(raw__isnull=True), results.filter(scores__isnull=True)
    total = 2 * results.count()
    done = total - unwritten.count() - unscored.count()

    def report(*_: int) -> None:
        progress(done, total)

    report()
    if not (result := unwritten.first() or unscored.first()):
        return False
    try:
        changes = _score(result, report) if result.raw else _write(result, report)
    except PromptTooLongError as error:  # Trying again would end the same way.
        changes = {"problem": str(error)}
    results.filter(pk=result.pk).update(**changes)
    return True


def _write(result: Result, progress: Progress) -> dict[str, object]:
    summariser = _summariser(result.run_id, result.timeline_id)
    with checkpoint_files(result.checkpoint) as files:
        summariser.checkpoints = files
        raw, seconds = summariser.timed(VARIANTS[result.variant], progress)
    return {"raw": asdict(raw), "seconds": seconds, "made_with": installed_models().names}


def _score(result: Result, progress: Progress) -> dict[str, object]:
    stored = result.timeline.posts.order_by("posted_at", "pk")
    case = stored_gold(result.timeline).case([Post(str(p.pk), p.posted_at, p.text) for p in stored])
    scorer = _scorer(MetricModels(**result.run.metric_models))
    return {"scores": scorer.score(case, RawSummary(**result.raw or {}), progress)}


def forget() -> None:
    """Let go of the scoring models, and of the text that is remembered between steps."""
    _summariser.cache_clear()
    _scorer.cache_clear()


def run_tables(run: MetricRun) -> dict[str, Table]:
    scores: dict[str, dict[str, Scores]] = defaultdict(dict)
    scored = Result.objects.filter(run=run, scores__isnull=False).consented()
    for variant, timeline, found, seconds in scored.values_list(
        "variant", "timeline", "scores", "seconds"
    ):
        scores[variant][str(timeline)] = {**(found or {}), "seconds": seconds}
    made = tables(scores, MetricModels(**run.metric_models))
    if scored.filter(checkpoint__timelines=F("timeline")).exists():
        return {
            n: replace(t, title=f"{t.title}, on timelines seen in training")
            for n, t in made.items()
        }
    return made


@lru_cache(maxsize=1)
def _summariser(run_id: UUID, timeline_id: int) -> Summariser:
    """Kept, so that the systems share one extraction of key phrases."""
    analysed = analyse_timeline(Timeline.objects.get(pk=timeline_id))
    return Summariser(
        analysed.posts, analysed.events, installed_models(), examples=phrase_examples()
    )


_scorer = lru_cache(maxsize=1)(Scorer)
