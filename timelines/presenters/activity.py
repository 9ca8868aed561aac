"""What is being done for a client, and what went wrong."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from mhmonitor.jobs.kinds import kind_of
from mhmonitor.jobs.models import Job
from timelines.models import Import
from timelines.record import CareRecord


@dataclass(frozen=True)
class Activity:
    unfinished: list[tuple[str, Job]]  # each with its title
    failed: list[tuple[str, Job]]
    latest_import: Import | None

    @property
    def import_is_recent(self) -> bool:
        upload = self.latest_import
        return upload is not None and timezone.now() - upload.created_at < timedelta(hours=1)

    @property
    def key(self) -> str:
        """Differs once a job has ended or a new one has been queued."""
        return "-".join(job.pk.hex[:8] for _, job in self.unfinished)


def activity(record: CareRecord) -> Activity:
    jobs = record.jobs.exclude(state=Job.State.DONE).order_by("created_at")
    titled = [(kind_of(job).title, job) for job in jobs]
    return Activity(
        unfinished=[(title, job) for title, job in titled if job.is_unfinished],
        failed=[(title, job) for title, job in titled if not job.is_unfinished],
        latest_import=record.imports.order_by("created_at").last(),
    )
