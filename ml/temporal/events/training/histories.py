"""Posting histories with known events, and the annotated files in which a site keeps its own."""

import json
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path
from typing import Any

from ml.errors import ExplainedError
from ml.temporal.events.keywords import Vocabulary
from ml.temporal.events.reading import KeywordCase, read_post
from ml.temporal.times import DateOrder, find_times
from ml.temporal.times.periods import Period
from ml.timeline import Post

_YEAR_OR_MONTH = re.compile(r"(\d{4})(?:-(\d\d))?")


@dataclass(frozen=True, slots=True)
class KnownEvent:
    type: str
    period: Period | None  # None if it happened and nobody can say when


@dataclass(frozen=True, slots=True)
class History:
    posts: list[Post]
    events: list[KnownEvent]
    birth_date: date | None = None
    date_order: DateOrder = "mdy"

    def cases(self, vocabulary: Vocabulary) -> Iterator[tuple[Post, KeywordCase]]:
        for post in self.posts:
            times = find_times(
                post.text, post.day, birth_date=self.birth_date, date_order=self.date_order
            )
            for case in read_post(post, times, vocabulary):
                yield post, case


def read_period(first: str, last: str | None = None) -> Period:
    """The days from one YYYY, YYYY-MM or YYYY-MM-DD to the end of another."""
    period = Period(_named_period(first).first, _named_period(last or first).last)
    if period.last < period.first:
        raise ValueError("the range ends before it begins")
    return period


def _named_period(written: str) -> Period:
    if found := _YEAR_OR_MONTH.fullmatch(written):
        return Period.of_months(int(found[1]), int(found[2] or 1), 1 if found[2] else 12)
    return Period.around(date.fromisoformat(written))


def read_annotated(path: Path, types: Collection[str], date_order: DateOrder = "mdy") -> History:
    """Read a timeline in the product's JSON format, with its `gold.events`."""
    # An error from Python can quote the value at fault, so the message gives only its place.
    place = "it is not a JSON object"
    try:
        timeline: dict[str, Any] = json.loads(path.read_bytes())
        place = "birth_date is not a date"
        born = date.fromisoformat(timeline["birth_date"]) if timeline.get("birth_date") else None
        place = "it has no list of posts"
        posts = []
        for number, post in enumerate(timeline["posts"], 1):
            place = f"post {number} needs a text and a posted_at date"
            posts.append(_read_post(number, post))
        place = "it has no list at gold.events (an empty one says that nothing happened)"
        events = []
        for number, event in enumerate(timeline["gold"]["events"], 1):
            place = (
                f"event {number} needs a type from the packs, and any dates in order as YYYY-MM-DD"
            )
            events.append(_read_event(event, types))
    except OSError as error:
        raise ExplainedError(f"{path} cannot be read: {error.strerror}.") from error
    except (ValueError, KeyError, TypeError, AttributeError):
        raise ExplainedError(f"{path} is not an annotated timeline: {place}.") from None
    return History(posts, events, born, date_order)


def _read_post(number: int, post: dict[str, Any]) -> Post:
    if not isinstance(post["text"], str):
        raise TypeError("a post's text is a string")
    return Post(str(number), datetime.fromisoformat(post["posted_at"]), post["text"])


def _read_event(event: dict[str, Any], types: Collection[str]) -> KnownEvent:
    if event["type"] not in types:
        raise KeyError("type")
    first = event.get("date") or event.get("earliest")
    return KnownEvent(event["type"], read_period(first, event.get("latest")) if first else None)
