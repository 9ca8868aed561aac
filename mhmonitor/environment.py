"""Reads settings from the environment, and keeps the secrets that are generated instead."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured


def flag(name: str) -> bool:
    value = os.environ.get(name, "false").lower()
    if value not in ("true", "false"):
        raise ImproperlyConfigured(f"{name} must be true or false, not {value!r}.")
    return value == "true"


def integer(name: str, default: int, least: int) -> int:
    value = os.environ.get(name, str(default))
    if not value.removeprefix("-").isdecimal() or int(value) < least:
        raise ImproperlyConfigured(f"{name} must be a whole number from {least}, not {value!r}.")
    return int(value)


def private_address(name: str) -> str:
    """An address that posts may be sent to, because nobody on the way can read them."""
    address = os.environ.get(name, "").rstrip("/")
    parts = urlsplit(address)
    local = parts.scheme == "http" and parts.hostname in ("127.0.0.1", "::1", "localhost")
    if address and not (local or (parts.scheme == "https" and parts.hostname)):
        raise ImproperlyConfigured(
            f"{name} must look like https://host/v1, or http://127.0.0.1:8080/v1 on this machine."
        )
    return address


def private_folder(path: Path) -> Path:
    """Create `path` for its owner alone. A folder that exists keeps its permissions."""
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot create {path}: {error.strerror}.") from error
    return path


def generated_secret(path: Path) -> str:
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=private_folder(path.parent)) as draft:
            draft.write(secrets.token_urlsafe(48))
            draft.flush()
            with suppress(FileExistsError):  # If processes start together, the first one wins.
                os.link(draft.name, path)
    return path.read_text()
