"""What a summariser is given and what it returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import TypedDict

from ml.analysis.changes import Change
from ml.analysis.results import Finding
from ml.timeline import Post, Span
from ml.wording import days_in_words

SECTIONS = {
    "presenting": "Presenting issues",
    "intrapersonal": "Towards self",
    "interpersonal": "With others",
    "change": "Changes over time",
    "strengths": "Strengths",
}


class Origin(StrEnum):
    GENERATED = "generated"  # some word is a model's
    COMPUTED = "computed"  # by code, from findings
    QUOTED = "quoted"  # exactly one span's text


@dataclass(frozen=True, slots=True)
class AnalysedPost(Post):
    mood: float | None  # None when it is not in English
    findings: Sequence[Finding]
    change: Change
    key_phrases: Sequence[Span] = ()
    given_phrases: Sequence[Span] | None = None  # by a person, or by the paper's extraction
    dismissed: Sequence[Finding] = ()  # by a clinician


@dataclass(frozen=True, slots=True)
class Evidence:
    post: Post
    span: Span

    def __post_init__(self) -> None:
        if not 0 <= self.span.start < self.span.end <= len(self.post.text):
            raise ValueError("Evidence must lie within its post.")

    @property
    def quote(self) -> str:
        return self.span.of(self.post.text)


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    origin: Origin
    evidence: Sequence[Evidence]  # strongest first
    subject: str = ""  # a few words by code on what it is about
    days: tuple[date, date] | None = None  # what it covers, if that is more than its evidence
    recurrence: str = ""  # how often its subject came up, and when last; by code

    def __post_init__(self) -> None:
        if not self.evidence:
            raise ValueError("No claim without evidence.")

    @classmethod
    def quoting(
        cls, evidence: Evidence, subject: str = "", days: tuple[date, date] | None = None
    ) -> "Sentence":
        return cls(evidence.quote, Origin.QUOTED, [evidence], subject, days)

    @property
    def words(self) -> int:
        return len(self.text.split())

    @property
    def when(self) -> str:
        days = self.days or [evidence.post.day for evidence in self.evidence]
        return days_in_words(min(days), max(days))


class Draft(TypedDict):
    """Plain data, so that it can be stored and given back when the evidence is the same."""

    answer: str  # as the model wrote it
    checked: str  # its clause, if that passed the check


@dataclass(frozen=True)
class RawSummary:
    """The two layers as the system wrote them, before any check."""

    high_level: str
    timeline: str = ""


@dataclass(frozen=True)
class Summary:
    system: str
    sections: dict[str, list[Sentence]]
    timeline: list[Sentence]
    notes: list[str]  # what is absent, which no span can show
    raw: RawSummary
    drafts: Mapping[str, Draft] = field(default_factory=dict)  # for the next summary to reuse
    withheld: int = 0  # raw sentences for which no evidence was found
