"""A clinician confirms, re-dates, rejects or adds an event."""

from datetime import date

from django.db import transaction

from timelines.events import RecordedEvent
from timelines.models import EventRuling
from timelines.record import OpenRecord

Days = tuple[date, date] | tuple[None, None]


@transaction.atomic
def add_event(record: OpenRecord, event_type: str, days: Days) -> None:
    ruling = EventRuling.objects.create(
        client=record.client,
        type=event_type,
        holds=True,
        earliest=days[0],
        latest=days[1],
        author=record.user,
    )
    record.audit("event.add", ruling)


@transaction.atomic
def rule_on_event(
    record: OpenRecord, recorded: RecordedEvent, *, holds: bool = True, days: Days | None = None
) -> None:
    """Without `days` the event keeps its date. A new ruling replaces the one before."""
    event = recorded.event
    ruling = recorded.ruling or EventRuling(client=record.client, type=event.type)
    if event.evidence:
        post_id, span = event.evidence[0]
        ruling.post_id, ruling.start, ruling.end = int(post_id), span.start, span.end
    ruling.found_on, ruling.holds, ruling.author = recorded.found_on, holds, record.user
    ruling.earliest, ruling.latest = days or (event.earliest, event.latest)
    ruling.save()
    record.audit("event.confirm" if holds else "event.reject", ruling)
