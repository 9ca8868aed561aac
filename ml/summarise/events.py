"""Puts the events that a period's posts tell of into its summary."""

from collections.abc import Callable, Sequence
from datetime import date

from ml.analysis.topics import Status
from ml.summarise.summary import AnalysedPost, Evidence, Origin, Sentence
from ml.temporal.events import Event
from ml.temporal.times import describe_range

MOST_EVENTS = 7
ALWAYS_QUOTED_EVENT = "suicide_attempt"
NEVER_DOUBTED = (ALWAYS_QUOTED_EVENT, "bereavement")
ILLNESS = ("physical_health", "treatment")


def told_in(events: Sequence[Event], posts: Sequence[AnalysedPost]) -> list[Event]:
    """In order of time. One told in a single post about another's illness is likely theirs."""
    by_id = {post.id: post for post in posts}

    def is_the_clients(event: Event) -> bool:
        findings = by_id[event.evidence[0][0]].findings
        others = any(f.status is Status.OTHER and f.topic in ILLNESS for f in findings)
        trusted = event.confirmed or len(event.evidence) > 1 or event.type in NEVER_DOUBTED
        return trusted or not others

    told = [e for e in events if e.evidence and e.evidence[0][0] in by_id and is_the_clients(e)]
    return sorted(told, key=lambda event: event.earliest or date.min)


def events_sentence(
    events: Sequence[Event], posts: Sequence[AnalysedPost], name_of: Callable[[str], str]
) -> list[Sentence]:
    """One sentence with the latest dated events, if there are any."""
    by_id = {post.id: post for post in posts}
    dated = {(e.type, e.evidence[0]): e for e in events if e.earliest}.values()
    latest = [event for event in dated if event.type != ALWAYS_QUOTED_EVENT][-MOST_EVENTS:]
    if not latest:
        return []
    text = "; ".join(f"{name_of(e.type).lower()}, {_roughly(e)}" for e in latest)
    spans = dict.fromkeys(event.evidence[0] for event in latest)
    evidence = [Evidence(by_id[post_id], span) for post_id, span in spans]
    return [Sentence(f"Reported: {text}.", Origin.COMPUTED, evidence, "Events")]


def _roughly(event: Event) -> str:
    """The month is enough here, and is right more often than the day."""
    first, last = event.earliest, event.latest
    if first and last and (last - first).days <= 31:
        return f"{first + (last - first) / 2:%b %Y}"
    return describe_range(first, last)
