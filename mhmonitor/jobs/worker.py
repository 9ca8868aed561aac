"""What a Celery worker does: run jobs, and look out for those whose message or worker was lost."""

import logging
import threading
import time

from celery.signals import worker_ready
from django.db import close_old_connections

from mhmonitor.celery import app
from mhmonitor.jobs import runner, services

SECONDS_BETWEEN_SWEEPS = 15

logger = logging.getLogger(__name__)

app.task(name=services.RUN_JOB)(runner.run)


def _sweep() -> None:
    while True:
        try:
            close_old_connections()
            services.resend_overdue()
        except Exception:
            logger.exception("Could not look for overdue jobs")
        time.sleep(SECONDS_BETWEEN_SWEEPS)


def _start_sweeping(**_: object) -> None:
    threading.Thread(target=_sweep, daemon=True).start()


worker_ready.connect(_start_sweeping)
