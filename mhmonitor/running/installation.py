"""Brings a whole installation up on one machine, and down again."""

import fcntl
import signal
import socket
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from types import FrameType

from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError, connection

from mhmonitor.jobs import services as jobs
from mhmonitor.running import processes
from ml.analysis.bundle import Bundle
from ml.errors import ExplainedError
from ml.runtime.hub import model_folder
from ml.runtime.local_model import gguf_file
from ml.temporal.events import EventFinder
from timelines.services.analysis import queue_outdated_analyses

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def run(port: int, prepare: Callable[[str], None]) -> None:
    """Serve until interrupted. `prepare` is given the address once the database is ready."""
    for number in STOP_SIGNALS:
        signal.signal(number, _interrupt_once)
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        stack.enter_context(_only_run_in_data_folder())
        listener = stack.enter_context(_listen(port))
        EventFinder(settings.EVENT_PACKS, settings.EVENT_WEIGHTS)  # A bad pack stops us here.
        fetch_models()
        if settings.EMBEDDED_DATABASE:
            stack.enter_context(settings.EMBEDDED_DATABASE.running())
        _migrate()
        if settings.EMBEDDED_DATABASE:
            stack.enter_context(_releasing_interrupted_jobs())
        queue_outdated_analyses()

        workers = [processes.worker_command(queues) for queues in processes.WORKER_QUEUES]
        web = [processes.web_command(listener.fileno())]
        running = [
            *stack.enter_context(processes.started(workers)),
            *stack.enter_context(processes.started(web, share=listener.fileno())),
        ]
        prepare(settings.PUBLIC_URL or f"http://127.0.0.1:{listener.getsockname()[1]}")
        connection.close()
        processes.watch(running)


def fetch_models() -> None:
    Bundle(settings.ANALYSIS_BUNDLE).onnx_file()
    model_folder(settings.NLI_MODEL)
    if not settings.LANGUAGE_MODEL.server:
        gguf_file(settings.LANGUAGE_MODEL.name)


def _interrupt_once(number: int, frame: FrameType | None) -> None:
    """A second Ctrl-C must not cut the shutdown short and leave the database running."""
    for each in STOP_SIGNALS:
        signal.signal(each, signal.SIG_IGN)
    raise KeyboardInterrupt


@contextmanager
def _only_run_in_data_folder() -> Iterator[None]:
    with (settings.DATA_DIR / "serve.lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise ExplainedError(f"mhmonitor is already running in {settings.DATA_DIR}.") from None
        yield


@contextmanager
def _releasing_interrupted_jobs() -> Iterator[None]:
    """No other machine can reach the embedded database, so no lease has to be waited out."""
    jobs.release_all(crashed=True)
    try:
        yield
    except KeyboardInterrupt:
        connection.close()
        jobs.release_all(crashed=False)
        raise


def _listen(port: int) -> socket.socket:
    """Taking the port first means that a clash is known before any model is downloaded."""
    try:
        return socket.create_server(("127.0.0.1", port))
    except (OSError, OverflowError) as error:
        raise ExplainedError(f"Port {port} is not free. Choose another with --port.") from error


def _migrate() -> None:
    try:
        connection.ensure_connection()
    except OperationalError as error:
        raise ExplainedError(f"Cannot reach the database: {error}") from error
    call_command("migrate", verbosity=0)
