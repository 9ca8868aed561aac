"""Trains a TH-VAE or a skeleton model in the background, a minute at a time."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Any

from django.core.files import File
from django.db import transaction

from mhmonitor.accounts.access import require_role
from mhmonitor.accounts.models import Role, User
from mhmonitor.audit import services as audit
from mhmonitor.jobs import services as jobs
from mhmonitor.jobs.models import Job
from ml.analysis.changes import segments
from ml.errors import ExplainedError
from ml.thvae.segments import Segment
from ml.timeline import Progress
from summaries.models import Checkpoint
from timelines.models import Client, Post, Purpose, Timeline
from timelines.models.posts import TimelineQuerySet
from timelines.studies import analyse_timeline

if TYPE_CHECKING:
    from ml.thvae.training import Training

TRAINING_JOB = "training"
SECONDS_PER_TURN = 60  # Waiting summaries get the worker in between.
MOST_POINTS, LEAST_SECONDS_PER_POINT = 600, 1  # of the loss plot


class _CancelledError(Exception):
    pass


def trainable_timelines() -> TimelineQuerySet:
    return Timeline.objects.exclude(use=Timeline.Use.TEST).consented(Purpose.TRAINING)


@transaction.atomic
def start_training(lead: User, *, system: str, preset: str, minutes: int) -> Checkpoint:
    require_role(lead, Role.STUDY_LEAD)
    if not (timelines := list(trainable_timelines())):
        raise ExplainedError("No timeline outside the test set has consent to training.")
    checkpoint = Checkpoint.objects.create(
        system=system, preset=preset, minutes=minutes, started_by=lead
    )
    checkpoint.timelines.set(timelines)
    checkpoint.clients.set(
        clients := Client.objects.filter(pk__in=[t.client_id for t in timelines])
    )
    for client in clients:
        audit.record("training.start", user=lead, client_id=client.pk, on=checkpoint)
    jobs.enqueue(TRAINING_JOB, None, checkpoint=str(checkpoint.pk))
    return checkpoint


@transaction.atomic
def set_training(lead: User, checkpoint: Checkpoint, *, running: bool) -> None:
    """Cancel it, keeping what it has learned, or take it up again."""
    require_role(lead, Role.STUDY_LEAD)
    unfinished = Checkpoint.objects.filter(pk=checkpoint.pk).exclude(
        state=Checkpoint.State.FINISHED
    )
    if unfinished.update(
        state=Checkpoint.State.TRAINING if running else Checkpoint.State.CANCELLED
    ):
        audit.record(f"training.{'resume' if running else 'cancel'}", user=lead, on=checkpoint)
        if running:
            jobs.enqueue(TRAINING_JOB, None, checkpoint=str(checkpoint.pk))


def training_job(checkpoint: Checkpoint) -> Job | None:
    same = Job.objects.filter(kind=TRAINING_JOB, arguments={"checkpoint": str(checkpoint.pk)})
    return same.order_by("created_at").last()


@contextmanager
def checkpoint_files(checkpoint: Checkpoint | None) -> Iterator[dict[str, Path]]:
    """A copy on this machine, by system, since the storage may be elsewhere."""
    if not (checkpoint and checkpoint.file):
        yield {}
        return
    with tempfile.NamedTemporaryFile() as copy, checkpoint.file.open("rb") as stored:
        shutil.copyfileobj(stored, copy)
        copy.flush()
        yield {checkpoint.system: Path(copy.name)}


def train_a_while(checkpoint: Checkpoint, progress: Progress) -> bool:
    """Take one turn, and say whether another is needed."""
    if checkpoint.state != Checkpoint.State.TRAINING:
        return False
    if not Checkpoint.objects.filter(pk=checkpoint.pk).consented().exists():
        raise ExplainedError("Consent to training has ended for one of its timelines.")
    training = _take_up(checkpoint)
    running = Checkpoint.objects.filter(pk=checkpoint.pk, state=Checkpoint.State.TRAINING)
    # A turn that died has left points that are about to be trained again.
    losses = [point for point in checkpoint.losses if point[0] <= training.run.seconds]
    spacing = max(LEAST_SECONDS_PER_POINT, 60 * checkpoint.minutes / MOST_POINTS)
    recent: list[float] = []

    def on_step(seconds: float, loss: float) -> None:
        recent.append(loss)
        if not losses or seconds - losses[-1][0] >= spacing or training.finished:
            losses.append([round(seconds, 1), round(fmean(recent), 4)])
            recent.clear()
            running.update(losses=losses)
        progress(round(100 * training.progress), 100)
        if not running.exists():
            raise _CancelledError

    with suppress(_CancelledError):
        training.train(SECONDS_PER_TURN, on_step)
    _save(checkpoint, training)
    return running.exists()


def _take_up(checkpoint: Checkpoint) -> "Training":
    from ml.thvae.training import Training

    if checkpoint.segments is None:
        checkpoint.segments = [_segment(t) for t in checkpoint.timelines.order_by("pk")]
        checkpoint.save(update_fields=["segments"])
    posts = Post.objects.filter(pk__in=checkpoint.timelines.values("posts"))
    texts = dict(posts.values_list("pk", "text"))
    timelines = [
        [
            Segment(
                "\n".join(texts[post] for post, _ in segment),
                [texts[post][start:end] for post, phrases in segment for start, end in phrases],
            )
            for segment in timeline
        ]
        for timeline in checkpoint.segments
    ]
    with checkpoint_files(checkpoint) as files:
        if files:
            return Training.resume(files[checkpoint.system], timelines)
    return Training.start(
        checkpoint.system, timelines, checkpoint.preset, minutes=checkpoint.minutes
    )


def _segment(timeline: Timeline) -> list[Any]:
    """Worked out once, and kept without their text."""
    posts = [post for post in analyse_timeline(timeline).posts if post.mood is not None]
    return [
        [
            (int(post.id), [(span.start, span.end) for span in post.key_phrases])
            for post in posts[run]
        ]
        for run in segments([post.change for post in posts])
    ]


def _save(checkpoint: Checkpoint, training: "Training") -> None:
    earlier, changes = checkpoint.file.name or "", {}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "checkpoint.safetensors")
        if training.finished:
            training.save_checkpoint(path)
            changes = {"state": Checkpoint.State.FINISHED, "report": training.report().as_dict()}
        else:
            training.save_state(path)
        with path.open("rb") as file:
            checkpoint.file.save(path.name, File(file), save=False)
    # If another worker has taken the same turn, its file stands and ours goes.
    unchanged = Checkpoint.objects.filter(pk=checkpoint.pk, file=earlier)
    kept = unchanged.update(file=checkpoint.file.name, **changes)
    if spare := earlier if kept else checkpoint.file.name:
        checkpoint.file.storage.delete(spare)
