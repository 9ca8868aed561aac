"""Reads vocabulary packs: the event types of a field, and the phrases that mention them."""

import tomllib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

from ml.errors import ExplainedError
from ml.temporal.events.phrases import NotationError, Phrase, Term, read_terms

# In this order, since a phrase that two packs share goes to the first unless context says more.
SHIPPED_PACKS = tuple(
    Path(__file__).parent / "packs" / f"{name}.toml"
    for name in ("mental_health", "care", "breast_cancer")
)


class Form(StrEnum):
    """How a phrase bears on its event, strongest first. Each value is a key in a pack."""

    IGNORE = "ignore"  # looks like the event and is not: "retail therapy"
    ACT = "acts"  # says that it takes place: "started therapy"
    NAME = "names"  # names it: "first session"
    STATE = "states"  # names what it began: "in therapy"
    HINT = "hints"  # is only related: "therapist"


_SETTINGS = {"name": str, "spacing_days": int, "ended_by": str, "happens_to": str}
_EVENT_KEYS = _SETTINGS | {form.value: list for form in Form}
_PACK_KEYS = {"words": dict, "events": dict, "context": list, "often_misspelt": list}
_WRITER, _SOMEONE_CLOSE = "the writer", "someone close"


@dataclass(frozen=True, slots=True)
class EventType:
    key: str
    pack: str
    name: str
    spacing_days: int = 30  # dates nearer than this are one occurrence
    ended_by: str | None = None
    happens_to: str = _WRITER

    @property
    def happens_to_someone_close(self) -> bool:
        return self.happens_to == _SOMEONE_CLOSE


@dataclass(frozen=True, slots=True)
class Entry:
    type: EventType
    form: Form
    phrase: Phrase


@dataclass(frozen=True, slots=True)
class Packs:
    types: dict[str, EventType]
    entries: list[Entry]
    context: dict[str, list[Phrase]]  # by pack: signs that a post is about its field
    often_misspelt: set[str]


def read_packs(paths: Sequence[Path]) -> Packs:
    """Read packs together, so that a later one can add words and phrases to an earlier one."""
    documents = [(path, _read_document(path)) for path in paths]
    lists: dict[str, list[Term]] = defaultdict(list)
    for _, document in documents:
        for name, listed in document.get("words", {}).items():
            lists[name] += read_terms(listed.split(","))
    packs = Packs({}, [], {}, set())
    for path, document in documents:
        _add_pack(packs, path, document, lists)
    return packs


def _add_pack(
    packs: Packs, path: Path, document: dict[str, Any], lists: Mapping[str, Sequence[Term]]
) -> None:
    def phrases(table: dict[str, Any], key: str) -> list[Phrase]:
        return [_read_phrase(path, notation, lists) for notation in table.get(key, [])]

    packs.context.setdefault(path.stem, []).extend(phrases(document, "context"))
    packs.often_misspelt.update(*(phrase.words for phrase in phrases(document, "often_misspelt")))
    events = document.get("events", {})
    for key, table in events.items():
        settings = {name: table[name] for name in _SETTINGS if name in table}
        if key not in packs.types:
            packs.types[key] = _new_type(path, key, settings)
        elif settings:
            raise _fault(path, f"{key} exists already, so only phrases can be added to it")
        for form in Form:
            packs.entries.extend(Entry(packs.types[key], form, p) for p in phrases(table, form))
    for key, table in events.items():
        if table.get("ended_by", key) not in packs.types:
            raise _fault(path, f"{key} is ended_by {table['ended_by']}, which is not an event")


def _new_type(path: Path, key: str, settings: dict[str, Any]) -> EventType:
    if "name" not in settings:
        raise _fault(path, f"{key} needs a name")
    event_type = EventType(key, path.stem, **settings)
    if event_type.happens_to not in (_WRITER, _SOMEONE_CLOSE):
        raise _fault(path, f'{key} happens_to either "{_WRITER}" or "{_SOMEONE_CLOSE}"')
    if event_type.spacing_days < 0:
        raise _fault(path, f"the spacing_days of {key} cannot be negative")
    return event_type


def _read_document(path: Path) -> dict[str, Any]:
    try:
        document = tomllib.loads(path.read_text(encoding="utf-8"))
    except (OSError, ValueError) as error:
        raise _fault(path, f"it cannot be read as TOML ({error})") from error
    _check_table(path, "the file", document, _PACK_KEYS)
    lists = document.get("words", {})
    _check_table(path, "[words]", lists, dict.fromkeys(lists, str))
    for key, table in document.get("events", {}).items():
        _check_table(path, f"[events.{key}]", table, _EVENT_KEYS)
    return document


def _check_table(path: Path, where: str, table: object, expected: Mapping[str, type]) -> None:
    kinds = {str: "text in quotes", int: "a whole number", list: "a list", dict: "a table"}
    if not isinstance(table, dict):
        raise _fault(path, f"{where} must be a table")
    for key, value in table.items():
        if key not in expected:
            raise _fault(path, f"{where} has {key}, which is not one of {', '.join(expected)}")
        if not isinstance(value, expected[key]):
            raise _fault(path, f"{key} in {where} must be {kinds[expected[key]]}")


def _read_phrase(path: Path, notation: object, lists: Mapping[str, Sequence[Term]]) -> Phrase:
    if not isinstance(notation, str):
        raise _fault(path, f"the phrase {notation} must be in quotes")
    try:
        return Phrase(notation, lists)
    except NotationError as error:
        raise _fault(path, f'in the phrase "{notation}", {error}') from error


def _fault(path: Path, problem: str) -> ExplainedError:
    return ExplainedError(f"The event pack {path} needs correcting: {problem}.")
