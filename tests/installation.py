"""Runs the real command as a user would, with its own database, workers and web server."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parent.parent
MANAGE = [sys.executable, str(ROOT / "manage.py")]
PATIENCE_SECONDS = 900  # A first run downloads and converts the models.


@dataclass
class Installation:
    process: subprocess.Popen
    log: Path

    @property
    def output(self):
        return self.log.read_text()

    @property
    def address(self):
        return re.search(r"running at (\S+)/", self.output)[1]

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(60)


@contextmanager
def running(command, data_dir, program=MANAGE, **environment):
    log = data_dir.with_suffix(".log")
    with log.open("w") as output:
        process = subprocess.Popen(
            [*program, command, "--port", "0"],
            env={**os.environ, "MHMONITOR_DATA_DIR": str(data_dir), **environment},
            cwd=data_dir.parent,
            stdout=output,
            stderr=output,
        )
    installation = Installation(process, log)
    try:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while "running at" not in installation.output:
            assert process.poll() is None and time.monotonic() < deadline, installation.output
            time.sleep(0.1)
        yield installation
    finally:
        installation.stop()


def command(*words, **environment):
    return subprocess.run(
        [*MANAGE, *map(str, words)], env=os.environ | environment, capture_output=True, text=True
    )
