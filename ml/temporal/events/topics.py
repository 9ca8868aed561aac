"""Reads a post in the light of earlier ones: "rang the bell" ends the treatment last spoken of."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby

from ml.temporal.events.occurrences import Posted

_REMEMBERED_DAYS = 150


def on_topic(history: Sequence[Posted]) -> Iterator[Posted]:
    """The mentions in order of posting, without those adrift that no earlier post explains."""
    last_raised: dict[str, date] = {}
    for (_, day, _), group in groupby(history, lambda p: (p.post_id, p.day, p.mention.sentence)):
        together = list(group)
        raised = [last_raised.get(p.mention.topic, date.min) for p in together if p.mention.adrift]
        latest = max(raised, default=date.min)
        is_fresh = (day - latest).days <= _REMEMBERED_DAYS
        kept = [
            posted
            for posted in together
            if not posted.mention.adrift
            or (is_fresh and last_raised.get(posted.mention.topic) == latest)
        ]
        last_raised |= {posted.mention.topic: day for posted in kept}
        yield from kept
