"""The `mhmonitor` command, which is also `manage.py`."""

import io
import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from ml.errors import ExplainedError


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "mhmonitor.settings"
    if sys.argv[1:2] == ["demo"]:
        os.environ["MHMONITOR_DEMO"] = "true"  # Settings load before the command does.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Posts hold more than some terminals can show.
    try:
        execute_from_command_line(["mhmonitor", *sys.argv[1:]])
    except (ExplainedError, ImproperlyConfigured) as error:
        sys.exit(f"Error: {error}")
    except BrokenPipeError:  # A reader such as `head` has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
