"""Lists of the client's own sentences: those about safety, and those on one topic."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import F, QuerySet
from django.db.models.functions import Substr

from ml.analysis.topics import ALERTING, ALWAYS_QUOTED, PHYSICAL_WARNING, Status
from ml.timeline import Period
from timelines.presenters.posts import STATUS_NAMES
from timelines.record import CareRecord

QUOTES_PER_STATUS = 20


@dataclass(frozen=True)
class SafetyQuotes:
    """Each list is newest first, and holds findings with `quote`, `day` and `seen`."""

    shown: list[Any]  # every unseen one that may be the client's, and the latest present and past
    others: list[Any]  # denials, other people's, and those seen before

    @property
    def unseen(self) -> list[Any]:
        return [finding for finding in self.shown if not finding.seen]


@dataclass(frozen=True)
class QuoteGroup:
    status: str
    quotes: list[Any]  # surest first
    more: bool


def safety_quotes(record: CareRecord) -> tuple[SafetyQuotes, SafetyQuotes]:
    """Statements about suicide or self-harm, then physical warning signs, whatever the period."""
    findings = _quoted(record.findings.filter(topic__in=ALWAYS_QUOTED))
    ordered = findings.order_by("-post__posted_at", "-post", "start")
    return (
        _safety_quotes([finding for finding in ordered if finding.topic != PHYSICAL_WARNING]),
        _safety_quotes([finding for finding in ordered if finding.topic == PHYSICAL_WARNING]),
    )


def quotes_by_status(record: CareRecord, topic: str, period: Period) -> list[QuoteGroup]:
    days = (period.first or date.min, period.last or date.max)
    findings = _quoted(record.findings.filter(topic=topic, post__day__range=days))
    ranked = list(findings.order_by("-score"))
    groups = {status: [f for f in ranked if f.status == status] for status in STATUS_NAMES}
    return [
        QuoteGroup(status, quotes[:QUOTES_PER_STATUS], len(quotes) > QUOTES_PER_STATUS)
        for status, quotes in groups.items()
        if quotes
    ]


def _quoted(findings: QuerySet[Any]) -> QuerySet[Any]:
    """PostgreSQL counts code points too, from 1."""
    quote = Substr("post__text", F("start") + 1, F("end") - F("start"))
    quoted: QuerySet[Any] = findings.annotate(quote=quote, day=F("post__day"))
    return quoted


def _safety_quotes(findings: list[Any]) -> SafetyQuotes:
    # A sentence on two topics is quoted once, with the more pressing status.
    urgency = [Status.PRESENT, Status.UNCLEAR, Status.PAST, Status.DENIED, Status.OTHER]
    sentences: dict[tuple[int, int], Any] = {}
    for finding in findings:
        rival = sentences.setdefault((finding.post_id, finding.start), finding)
        if urgency.index(finding.status) < urgency.index(rival.status):
            sentences[finding.post_id, finding.start] = finding

    quotes = SafetyQuotes([], [])
    awaited = {Status.PRESENT, Status.PAST}
    for finding in sentences.values():
        unseen = not finding.seen and finding.status in (*ALERTING, Status.PAST)
        (quotes.shown if unseen or finding.status in awaited else quotes.others).append(finding)
        awaited.discard(finding.status)
    return quotes
