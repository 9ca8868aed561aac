"""mhmonitor's own format, whose text is kept verbatim. `docs/importing.md` describes it."""

import json
import re
from datetime import date, datetime
from typing import Any

from ml.timeline import Span
from timelines.importers.dates import read_dates
from timelines.importers.export import (
    LONGEST_ID,
    YEARS,
    BadFileError,
    Export,
    ImportedPost,
    Options,
)

LOOKS_LIKE_JSON = re.compile(r'\s*(?:\{\s*["}\']|\[\s*[\[{\]"])')


def recognises(text: str) -> bool:
    return bool(LOOKS_LIKE_JSON.match(text))


def read(text: str, options: Options) -> Export:
    document = _parse(text)
    records = [record if isinstance(record, dict) else {} for record in document["posts"]]
    cells = [document.get("birth_date"), *(record.get("posted_at") for record in records)]
    born, *dates = read_dates([str(cell) for cell in cells], options)
    export = Export("mhmonitor", _birth_date(cells[0], born))
    for name, record, written in zip(_ids(records), records, dates, strict=True):
        if not isinstance(record.get("text"), str):
            export.skipped["no text"] += 1
        elif written is None:
            export.skipped["unreadable date"] += 1
        else:
            flags = [_flag(record, key, name) for key in ("switch", "escalation")]
            phrases = _key_phrases(record, name)
            export.add(ImportedPost(name, written, record["text"], flags[0], flags[1], phrases))
    export.gold = document.get("gold")
    return export


def _parse(text: str) -> dict[str, Any]:
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        raise BadFileError(f"The JSON is broken at line {error.lineno}: {error.msg}.") from None
    except (RecursionError, ValueError):
        raise BadFileError("The JSON is nested too deeply or holds an overlong number.") from None
    if not isinstance(document, dict) or not isinstance(document.get("posts"), list):
        raise BadFileError('This JSON is not mhmonitor\'s format, which has a list named "posts".')
    return document


def _birth_date(value: object, written: datetime | date | None) -> date | None:
    day = written.date() if isinstance(written, datetime) else written
    if value and not (day and day.year in YEARS and day <= date.today()):
        raise BadFileError("birth_date must be null or a past date such as 2004-01-09.")
    return day


def _ids(records: list[dict[str, Any]]) -> list[str]:
    """A post without an id is named after its place in the file."""
    names = [
        f"#{place}" if record.get("id") in (None, "") else str(record["id"])
        for place, record in enumerate(records, 1)
    ]
    seen = set()
    for place, name in enumerate(names, 1):
        if len(name) > LONGEST_ID:
            raise BadFileError(f"The id of post {place} is longer than {LONGEST_ID} characters.")
        if name in seen:
            raise BadFileError(f"Post {place} has the same id as an earlier post.")
        seen.add(name)
    return names


def _flag(record: dict[str, Any], key: str, name: str) -> bool | None:
    value = record.get(key)
    if value not in (None, True, False):
        raise BadFileError(f'"{key}" of post {name!r} must be true or false.')
    return None if value is None else bool(value)


def _key_phrases(record: dict[str, Any], name: str) -> tuple[Span, ...]:
    try:
        return tuple(
            span_within(found, record["text"]) for found in record.get("key_phrases") or ()
        )
    except (KeyError, TypeError, ValueError):
        raise BadFileError(
            f'"key_phrases" of post {name!r} must be {{"start", "end"}} within its text.'
        ) from None


def span_within(found: Any, text: str) -> Span:
    span = Span(found["start"], found["end"])
    if not (span.of(text) and 0 <= span.start < span.end <= len(text)):
        raise ValueError
    return span
