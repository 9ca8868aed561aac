"""A client's events: those that their posts tell of, with clinicians' rulings laid over them."""

import hashlib
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from ml.temporal.events import Event, Mention, assemble_events
from ml.temporal.times import describe_range
from ml.timeline import Period
from timelines.installed_models import installed_models
from timelines.models import EventRuling
from timelines.record import CareRecord


@dataclass(frozen=True)
class RecordedEvent:
    event: Event  # with the clinician's dates, if there is a ruling
    ruling: EventRuling | None = None
    found_on: date | None = None  # the earliest day that the posts alone give

    @property
    def name(self) -> str:
        return installed_models().event_name(self.event.type)

    @property
    def when(self) -> str:
        return describe_range(self.event.earliest, self.event.latest)

    @property
    def rejected(self) -> bool:
        return self.ruling is not None and not self.ruling.holds

    @cached_property
    def key(self) -> str:
        """Names the event in an address, without saying what it is."""
        identity = (self.event.type, self.event.evidence[:1], self.found_on)
        if self.ruling and not self.event.evidence:
            return f"added-{self.ruling.pk}"
        return hashlib.sha256(repr(identity).encode()).hexdigest()[:16]

    def may_lie_in(self, period: Period) -> bool:
        starts_in_time = (self.event.earliest or date.min) <= (period.last or date.max)
        return starts_in_time and (self.event.latest or date.max) >= (period.first or date.min)


def recorded_events(record: CareRecord) -> list[RecordedEvent]:
    """In order of time, with undated ones last. Rejected events are included."""
    telling = record.posts.filter(analysis__event_mentions__isnull=False)
    found = assemble_events(
        (str(pk), day, Mention.from_json(mention))
        for pk, day, mentions in telling.values_list("pk", "day", "analysis__event_mentions")
        for mention in mentions or ()
    )
    events = []
    for ruling in record.event_rulings.select_related("author").order_by("-pk"):
        if event := _ruled_on(ruling, found):
            found.remove(event)
            events.append(RecordedEvent(_redated(event, ruling), ruling, event.earliest))
        elif ruling.holds:  # A person's word stands, even if no model finds the event any more.
            words = ((str(ruling.post_id), ruling.span),) if ruling.span else ()
            event = Event(ruling.type, ruling.earliest, ruling.latest, words, confirmed=True)
            events.append(RecordedEvent(event, ruling, ruling.found_on))
    events += [RecordedEvent(event, None, event.earliest) for event in found]
    return sorted(events, key=lambda recorded: (recorded.event.earliest or date.max, recorded.name))


def _ruled_on(ruling: EventRuling, found: list[Event]) -> Event | None:
    def cites_the_words(event: Event) -> bool:
        return any(
            post_id == str(ruling.post_id) and ruling.span and span.overlaps(ruling.span)
            for post_id, span in event.evidence
        )

    def days_apart(event: Event) -> int:
        return abs(((event.earliest or date.max) - (ruling.found_on or date.max)).days)

    same = [event for event in found if event.type == ruling.type and cites_the_words(event)]
    return min(same, key=days_apart, default=None)


def _redated(event: Event, ruling: EventRuling) -> Event:
    own = [(event.earliest, event.latest)] if event.earliest and event.latest else []
    others = (
        days for days in [*own, *event.alternatives] if days != (ruling.earliest, ruling.latest)
    )
    return replace(
        event,
        earliest=ruling.earliest,
        latest=ruling.latest,
        alternatives=tuple(others),
        confirmed=ruling.holds,
    )
