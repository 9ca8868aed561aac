"""The kinds of job, which each app declares in its `tasks` module."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

from django.utils.module_loading import autodiscover_modules

from mhmonitor.jobs.models import Job, Queue
from ml.timeline import Progress


class Outcome(Enum):
    DONE = auto()
    MORE_TO_DO = auto()  # The job goes to the back of its queue, so that others get their turn.


# A step may run twice, or die half-way, and must then still leave the right result.
Step = Callable[[Job, Progress], Outcome]


@dataclass(frozen=True)
class Kind:
    step: Step
    queue: Queue
    title: str  # what people see while it runs


_declared: dict[str, Kind] = {}


def job_kind(name: str, queue: Queue, title: str) -> Callable[[Step], Step]:
    def declare(step: Step) -> Step:
        _declared[name] = Kind(step, queue, title)
        return step

    return declare


def kind_of(job: Job) -> Kind:
    _discover()
    return _declared[job.kind]


@cache
def _discover() -> None:
    autodiscover_modules("tasks")
