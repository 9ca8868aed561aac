"""Lists of the client's own sentences: those about safety, and those on one topic."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

from django.db.models import F, QuerySet
from django.db.models.functions import Substr

from ml.analysis.topics import ALWAYS_QUOTED, PHYSICAL_WARNING, Status
from ml.timeline import Period
from timelines.presenters.posts import STATUS_NAMES
from timelines.record import CareRecord

QUOTES_PER_LIST = 20
MOST_PRESSING_FIRST = (Status.PRESENT, Status.UNCLEAR, Status.PAST, Status.DENIED, Status.OTHER)


@dataclass
class Quote:
    post_id: int
    day: date
    start: int
    end: int
    words: str
    status: str
    seen: bool
    finding_ids: list[int]


@dataclass(frozen=True)
class QuoteList:
    quotes: list[Quote]
    more: bool

    @classmethod
    def first_of(cls, quotes: list[Quote]) -> "QuoteList":
        return cls(quotes[:QUOTES_PER_LIST], len(quotes) > QUOTES_PER_LIST)


@dataclass(frozen=True)
class SafetyQuotes:
    """Each list is newest first."""

    every: list[Quote]

    @cached_property
    def shown(self) -> list[Quote]:
        """Every unseen one, and the latest present and past ones."""
        latest = {quote.status: quote for quote in reversed(self.every)}
        always = [latest.get(Status.PRESENT), latest.get(Status.PAST)]
        return [quote for quote in self.every if not quote.seen or quote in always]

    @property
    def unseen(self) -> list[Quote]:
        return [quote for quote in self.every if not quote.seen]

    @cached_property
    def seen_before(self) -> QuoteList:
        shown = set(map(id, self.shown))
        return QuoteList.first_of([quote for quote in self.every if id(quote) not in shown])


def safety_quotes(record: CareRecord) -> tuple[SafetyQuotes, SafetyQuotes]:
    """Statements about suicide or self-harm, then physical warning signs, whatever the period."""
    findings = with_words(record.findings.filter(topic__in=ALWAYS_QUOTED))
    ordered = findings.order_by("-post__posted_at", "-post", "start")
    return (
        SafetyQuotes(_passages(found for found in ordered if found.topic != PHYSICAL_WARNING)),
        SafetyQuotes(_passages(found for found in ordered if found.topic == PHYSICAL_WARNING)),
    )


def quotes_by_status(record: CareRecord, topic: str, period: Period) -> dict[str, QuoteList]:
    """The surest first."""
    findings = record.findings.filter(topic=topic, post__in=record.posts.within(period))
    ranked = with_words(findings).order_by("-score")
    lists = {
        status: [
            as_quote(finding) for finding in ranked.filter(status=status)[: QUOTES_PER_LIST + 1]
        ]
        for status in STATUS_NAMES
    }
    return {status: QuoteList.first_of(quotes) for status, quotes in lists.items() if quotes}


def with_words(findings: QuerySet[Any]) -> QuerySet[Any]:
    """PostgreSQL counts code points too, from 1."""
    words = Substr("post__text", F("start") + 1, F("end") - F("start"))
    quoted: QuerySet[Any] = findings.annotate(words=words, day=F("post__day"))
    return quoted


def as_quote(found: Any) -> Quote:
    return Quote(
        found.post_id,
        found.day,
        found.start,
        found.end,
        found.words,
        found.status,
        found.seen,
        [found.pk],
    )


def _passages(findings: Iterable[Any]) -> list[Quote]:
    """Each sentence once, with its most pressing status, and joined to neighbours that share it."""
    sentences: dict[tuple[int, int], Quote] = {}
    for finding in findings:
        quote = sentences.setdefault((finding.post_id, finding.start), as_quote(finding))
        quote.status = min(quote.status, finding.status, key=MOST_PRESSING_FIRST.index)
    passages: list[Quote] = []
    for quote in sentences.values():
        if passages and _continues(last := passages[-1], quote):
            last.end, last.words = quote.end, f"{last.words} {quote.words}"
            last.finding_ids += quote.finding_ids
        else:
            passages.append(quote)
    return passages


def _continues(one: Quote, following: Quote) -> bool:
    alike = (one.post_id, one.status, one.seen) == (
        following.post_id,
        following.status,
        following.seen,
    )
    return alike and following.start - one.end <= 1
