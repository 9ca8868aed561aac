"""What is stored of a post: offsets and scores, and none of its words."""

from dataclasses import asdict, dataclass
from datetime import date
from enum import StrEnum, auto
from typing import Any, Self

from ml.temporal.times.periods import Period
from ml.timeline import Span


class Source(StrEnum):
    """Where a candidate date comes from."""

    SENTENCE = auto()
    LIST = auto()  # a further date in the same clause: "in 2019 and in 2021"
    NEIGHBOUR = auto()  # the sentence before or after
    POST_DAY = auto()  # no date is given, but the event may be told as news
    ESTIMATE = auto()  # counted back from something later, or placed between two posts

    @property
    def is_stated(self) -> bool:
        return self not in (Source.POST_DAY, Source.ESTIMATE)


@dataclass(frozen=True, slots=True)
class Candidate:
    period: Period
    probability: float  # that the writer's event falls in the period
    source: Source
    sentence: Span

    def to_json(self) -> dict[str, Any]:
        return {
            "period": [self.period.first.isoformat(), self.period.last.isoformat()],
            "probability": self.probability,
            "source": self.source.value,
            "sentence": [self.sentence.start, self.sentence.end],
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        period = Period(*map(date.fromisoformat, stored["period"]))
        sentence = Span(*stored["sentence"])
        return cls(period, stored["probability"], Source(stored["source"]), sentence)


@dataclass(frozen=True, slots=True)
class Mention:
    """A keyword of an event type, with what the classifiers made of it.

    `before` and `after` are the chances that the post was written before or after the writer's
    own event. The rest of the probability is that the writer had no such event.
    """

    type: str
    sentence: Span
    before: float
    after: float
    candidates: tuple[Candidate, ...] = ()
    hint: bool = False  # too slight to be an event unless it comes with a date
    unplaced: bool = False  # its date cannot be worked out, as with an age and no birth date
    contested: bool = False  # another pack claims the same words
    adrift: bool = False  # it counts only if an earlier post was on its topic
    # Copied from the pack, so that assembly needs no files.
    pack: int = 0
    topic: str = ""
    spacing_days: float = 30

    def to_json(self) -> dict[str, Any]:
        """Plain lists and dictionaries, ready for `json.dumps` or a JSON column."""
        return asdict(self) | {
            "sentence": [self.sentence.start, self.sentence.end],
            "candidates": [candidate.to_json() for candidate in self.candidates],
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        rebuilt: dict[str, Any] = {
            "sentence": Span(*stored["sentence"]),
            "candidates": tuple(map(Candidate.from_json, stored["candidates"])),
        }
        return cls(**stored | rebuilt)
