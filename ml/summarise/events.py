"""Puts the events that a period's posts tell of into its summary."""

from collections.abc import Callable, Sequence
from datetime import date

from ml.summarise.summary import AnalysedPost, Evidence, Origin, Sentence
from ml.temporal.events import Event
from ml.temporal.times import describe_range

MOST_EVENTS = 8
MOST_LINKS = 3
ALWAYS_QUOTED_EVENT = "suicide_attempt"


def event_sentences(
    events: Sequence[Event], posts: Sequence[AnalysedPost], name_of: Callable[[str], str]
) -> list[Sentence]:
    """The latest events, in order. Each is worded as the client's report, never as a fact."""
    by_id = {post.id: post for post in posts}
    told = [event for event in events if event.evidence and event.evidence[0][0] in by_id]
    told.sort(key=lambda event: event.earliest or date.min)
    sentences = []
    for place, event in enumerate(told):
        links = [Evidence(by_id[post], span) for post, span in event.evidence if post in by_id]
        name, when = name_of(event.type), describe_range(event.earliest, event.latest)
        if event.type == ALWAYS_QUOTED_EVENT:
            sentences.append(Sentence.quoting(links[0], f"{name}, {when}"))
        elif place >= len(told) - MOST_EVENTS:
            sentences.append(
                Sentence(f"{name}, {when}.", Origin.COMPUTED, links[:MOST_LINKS], "Reported")
            )
    return sentences
