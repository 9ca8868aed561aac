"""The worker and web processes of an installation on one machine."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ml.errors import ExplainedError

# Two workers, so that an upload never waits behind a summary.
WORKER_QUEUES = ("imports,analysis", "generation,training")
GRACE_SECONDS = 3

Process = subprocess.Popen[bytes]


def worker_command(queues: str) -> list[str]:
    return [
        *(sys.executable, "-P", "-W", "ignore:You're running the worker with superuser"),
        *("-m", "celery", "--app=mhmonitor.celery", "--quiet", "worker"),
        f"--queues={queues}",
        "--pool=solo",  # Models stay loaded, and nothing forks after torch has started threads.
        *("--without-gossip", "--without-mingle", "--without-heartbeat"),
    ]


def web_command(listener: int) -> list[str]:
    return [
        *(sys.executable, "-P", "-m", "gunicorn", "mhmonitor.wsgi"),
        "--config=python:mhmonitor.running.gunicorn",
        f"--bind=fd://{listener}",
    ]


@contextmanager
def started(commands: Sequence[Sequence[str]], share: int | None = None) -> Iterator[list[Process]]:
    """Run the commands until the block ends. `share` is a file descriptor that they inherit."""
    processes: list[Process] = []
    try:
        for command in commands:
            processes.append(
                subprocess.Popen(
                    command,
                    env={
                        **os.environ,
                        "C_FORCE_ROOT": "true",
                        "PYTHONPATH": os.pathsep.join(sys.path),
                    },
                    stdin=subprocess.DEVNULL,
                    pass_fds=[] if share is None else [share],
                    process_group=0,
                )
            )
        yield processes
    finally:
        _stop(processes)


def watch(processes: Sequence[Process]) -> None:
    """Wait until interrupted. Nothing is left half-running if one of the processes ends."""
    while all(process.poll() is None for process in processes):
        time.sleep(0.5)
    raise ExplainedError("A worker or the web server stopped unexpectedly; see the lines above.")


def _stop(processes: Sequence[Process]) -> None:
    for process in processes:
        process.terminate()
    deadline = time.monotonic() + GRACE_SECONDS
    for process in processes:
        try:
            process.wait(max(deadline - time.monotonic(), 0))
        except subprocess.TimeoutExpired:
            os.killpg(
                process.pid, signal.SIGKILL
            )  # An interrupted job is taken up again at the next start.
            process.wait()
