"""Reads vocabulary packs: the event types of a field, and the phrases that mention them."""

import tomllib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from numbers import Real
from pathlib import Path
from typing import Any

from ml.errors import ExplainedError
from ml.temporal.events.phrases import BUILT_IN_LISTS, NotationError, Phrase, Term, read_terms

# In this order, since a phrase that two packs share goes to the first unless context says more.
SHIPPED_PACKS = tuple(
    Path(__file__).parent / "packs" / name
    for name in ("mental_health", "care.toml", "breast_cancer.toml")
)


class Form(StrEnum):
    """How a phrase bears on its event, strongest first. Each value is a key in a pack."""

    IGNORE = "ignore"  # looks like the event and is not: "retail therapy"
    ACT = "acts"  # says that it takes place: "started therapy"
    COUNT = "counts"  # numbers a later session: "third session"
    AFTERMATH = "aftermaths"  # names what soon follows it: "funeral"
    NAME = "names"  # names it: "first session"
    STATE = "states"  # names what it began: "in therapy"
    HINT = "hints"  # is only related: "therapist"
    BACKGROUND = "background"  # context that lasts into later posts: "sober"
    CONTEXT = "context"  # says nothing itself, but lets phrases marked ~ count


class Person(StrEnum):
    """To whom an event happens."""

    WRITER = "the writer"
    SOMEONE_CLOSE = "someone close"  # "my mother died"
    COUPLE = "a couple"  # "Sam left in May"


_DAYS = ("spacing_days", "days_apart", "aftermath_days")
_MOST_DAYS = 3650
_SETTINGS = {"name": str, "ended_by": str, "happens_to": str} | dict.fromkeys(_DAYS, Real)
_EVENT_KEYS: dict[str, type] = _SETTINGS | {form.value: list for form in Form}
_PACK_KEYS = {"words": dict, "events": dict, "context": list, "often_misspelt": list}


@dataclass(frozen=True, slots=True)
class EventType:
    key: str
    pack: int  # its place in the order of packs
    name: str
    topic: str  # its own key, or for the end of a treatment that of its start
    ended_by: str | None = None
    happens_to: Person = Person.WRITER
    spacing_days: float = 30  # dates nearer than this are one occurrence
    days_apart: float = 7  # between the sessions that `counts` number
    aftermath_days: float = 10  # from the event to its `aftermaths`


@dataclass(frozen=True, slots=True)
class Entry:
    type: EventType
    form: Form
    phrase: Phrase


@dataclass(frozen=True, slots=True)
class Packs:
    types: dict[str, EventType]
    entries: list[Entry]
    context: dict[int, list[Phrase]]  # by pack: signs that a post is about its field
    often_misspelt: set[str]


def read_packs(paths: Sequence[Path]) -> Packs:
    """Read packs together, so that a later one can add words and phrases to an earlier one."""
    documents = [
        (number, path, _read_document(path))
        for number, pack in enumerate(paths)
        for path in files_of(pack)
    ]
    lists = defaultdict(list, {name: [*terms] for name, terms in BUILT_IN_LISTS.items()})
    for _, _, document in documents:
        for name, listed in document.get("words", {}).items():
            lists[name] += read_terms(listed.split(","))
    topics = {
        table["ended_by"]: key
        for _, _, document in documents
        for key, table in document.get("events", {}).items()
        if "ended_by" in table
    }
    packs = Packs({}, [], {}, set())
    for number, path, document in documents:
        _add_file(packs, number, path, document, lists, topics)
    return packs


def files_of(pack: Path) -> list[Path]:
    """A pack is one file, or a folder of them."""
    return sorted(pack.glob("*.toml")) or [pack]


def _add_file(
    packs: Packs,
    number: int,
    path: Path,
    document: dict[str, Any],
    lists: Mapping[str, Sequence[Term]],
    topics: Mapping[str, str],
) -> None:
    def phrases(table: dict[str, Any], key: str) -> list[Phrase]:
        return [_read_phrase(path, notation, lists) for notation in table.get(key, [])]

    packs.context.setdefault(number, []).extend(phrases(document, "context"))
    packs.often_misspelt.update(*(phrase.words for phrase in phrases(document, "often_misspelt")))
    events = document.get("events", {})
    for key, table in events.items():
        settings = {name: table[name] for name in _SETTINGS if name in table}
        if key not in packs.types:
            packs.types[key] = _new_type(
                number, path, key, settings | {"topic": topics.get(key, key)}
            )
        elif settings:
            raise _fault(path, f"{key} exists already, so only phrases can be added to it")
        for form in Form:
            packs.entries.extend(Entry(packs.types[key], form, p) for p in phrases(table, form))
    for key, table in events.items():
        if table.get("ended_by", key) not in packs.types:
            raise _fault(path, f"{key} is ended_by {table['ended_by']}, which is not an event")


def _new_type(pack: int, path: Path, key: str, settings: dict[str, Any]) -> EventType:
    if "name" not in settings:
        raise _fault(path, f"{key} needs a name")
    person = settings.get("happens_to", Person.WRITER)
    if person not in list(Person):
        raise _fault(path, f"{key} happens_to one of: {', '.join(Person)}")
    for name in _DAYS:
        if not 0 <= settings.get(name, 0) <= _MOST_DAYS:
            raise _fault(path, f"the {name} of {key} must be from 0 to {_MOST_DAYS}")
    return replace(EventType(key, pack, **settings), happens_to=Person(person))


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
    kinds: dict[type, str] = {
        str: "text in quotes",
        Real: "a number",
        list: "a list",
        dict: "a table",
    }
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
