"""Keeps post text out of the logs."""

import logging
import traceback
from typing import Any


class PrivateFormatter(logging.Formatter):
    """Logs where an error happened and its type, but not its message, which may quote a post."""

    def __init__(self, *_: object) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def formatException(self, ei: Any) -> str:
        kind, _, trace = ei
        return "".join([*traceback.format_tb(trace), f"{kind.__module__}.{kind.__qualname__}"])
