"""Reads the files that clients bring. Nothing here imports Django."""

import re
from typing import IO

import charset_normalizer

from timelines.importers import own_json, table
from timelines.importers.export import BadFileError, Export, ImportedPost, Options

__all__ = ["BadFileError", "Export", "ImportedPost", "Options", "read_export"]

LARGEST_FILE_BYTES = 100 * 1000**2
ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # The first that fits wins, however odd the text.
GARBLED = re.compile("[À-ÿ]{4}|â€|ðŸ|Ã[¡-¿]")  # what other encodings look like when read as cp1252
NOT_TEXT = (b"PK\x03\x04", b"\x1f\x8b", b"%PDF", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff")


def read_export(file: IO[bytes], options: Options) -> Export:
    """The writer's posts, oldest first. The format is recognised by content."""
    if file.seek(0, 2) > LARGEST_FILE_BYTES:
        raise BadFileError(f"The file is larger than {LARGEST_FILE_BYTES // 1000**2} MB.")
    file.seek(0)
    data = file.read()
    readings = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=100)
    decoded = min(readings, key=lambda reading: ENCODINGS.index(reading.encoding), default=None)
    if decoded is None or data.startswith(NOT_TEXT):
        raise BadFileError("This is not a text file. Save it as CSV, or use mhmonitor's JSON.")
    text = str(decoded).removeprefix("\ufeff")
    if decoded.encoding == "cp1252" and GARBLED.search(text):
        raise BadFileError(
            "The file's text is damaged or in an unknown encoding. Save it as UTF-8."
        )
    if not text.strip():
        raise BadFileError("The file is empty.")

    read = own_json.read if own_json.recognises(text) else table.read
    export = read(text, options)
    if not export.posts:
        reasons = ", ".join(f"{reason} ({count})" for reason, count in export.skipped.items())
        raise BadFileError(f"The file holds no posts.{f' Skipped: {reasons}.' if reasons else ''}")
    export.posts.sort(key=lambda post: post.posted_at(options.timezone))
    return export
