"""Reads the model-written corpus, whose formats are described in `corpus/README.md`."""

import re
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from pathlib import Path

from ml.temporal.events.training.histories import History, KnownEvent, read_period
from ml.temporal.times import find_times
from ml.temporal.times.periods import Period
from ml.timeline import Post, Span

CORPUS = Path(__file__).parent / "corpus"
_MARK = re.compile(r"\[(?P<words>[^\]]*)\](?:\{(?P<dated>[\w+]+)\})?| ?\{(?P<undated>\w+)\}")
# Single posts are all written on one day, by writers of one age.
_POSTED_AT = datetime(2024, 7, 17)
_BORN = date(1966, 3, 9)
_SOME_DAY_SOON = Period.around(_POSTED_AT.date() + timedelta(200))
_THE_LAST_FEW_MONTHS = Period(_POSTED_AT.date() - timedelta(200), _POSTED_AT.date())


def shipped_histories() -> list[History]:
    """The histories of several posts, whose dates owe nothing to the time tagger."""
    return [_history(lines) for _, lines in _sections("histories_*.txt")]


def shipped_posts() -> list[History]:
    """Each single post as a history, dated by what the tagger makes of the marked words."""
    sections = _sections("posts_*.txt")
    histories = (_single_post(heading, line) for heading, lines in sections for line in lines)
    return [history for history in histories if history]


def _sections(pattern: str) -> Iterator[tuple[str, list[str]]]:
    for path in sorted(CORPUS.glob(pattern)):
        for section in re.split(r"^= ", path.read_text(encoding="utf-8"), flags=re.MULTILINE)[1:]:
            heading, *lines = section.splitlines()
            yield heading, [line for line in lines if line and not line.startswith("#")]


def _history(lines: list[str]) -> History:
    posts, events, born = [], [], None
    for number, line in enumerate(lines):
        first, rest = line.split(" ", 1)
        if first == "born":
            born = date.fromisoformat(rest)
        elif first == "event":
            event_type, *dates = rest.split()
            events.append(KnownEvent(event_type, read_period(*dates) if dates else None))
        else:
            posts.append(Post(str(number), datetime.fromisoformat(first), rest))
    return History(posts, events, born)


def _single_post(heading: str, line: str) -> History | None:
    """None if the tagger misses a marked date, since the post's labels would then be wrong."""
    main_type, _, manner = heading.partition(" ")
    text, marks = _without_marks(line, main_type)
    day = _POSTED_AT.date()
    times = find_times(text, day, birth_date=_BORN)
    events = []
    for event_type, span in marks:
        period = Period.around(day) if span else None
        if span and span.start < span.end:
            time = next((t for t in times if span.overlaps(Span(t.start, t.end))), None)
            if not (time and time.earliest and time.latest):
                return None
            period = Period(time.earliest, time.latest)
        events.append(KnownEvent(event_type, period))
    if manner == "implied":
        events.append(KnownEvent(main_type, _THE_LAST_FEW_MONTHS))
    if main_type != "nothing" and all(event.type != main_type for event in events):
        events.append(KnownEvent(main_type, _SOME_DAY_SOON if manner == "planned" else None))
    return History([Post("1", _POSTED_AT, text)], events, _BORN)


def _without_marks(line: str, main_type: str) -> tuple[str, list[tuple[str, Span | None]]]:
    text, copied = "", 0
    marks: list[tuple[str, Span | None]] = []
    for mark in _MARK.finditer(line):
        text += line[copied : mark.start()]
        copied = mark.end()
        if mark["undated"]:
            marks.append((mark["undated"], None))
            continue
        span = Span(len(text), len(text) + len(mark["words"]))
        marks += [(key, span) for key in (mark["dated"] or main_type).split("+")]
        text += mark["words"]
    return text + line[copied:], marks
