"""The data of the lane chart: a lane for each kind of event, with treatments as spans."""

from collections.abc import Sequence
from datetime import date
from itertools import pairwise
from typing import Any

from ml.timeline import Period
from timelines.events import RecordedEvent
from timelines.installed_models import installed_models


def event_marks(events: Sequence[RecordedEvent]) -> list[dict[str, Any]]:
    """The dated events that stand, each in its lane. The end of a treatment shares its start's."""
    finder = installed_models().event_finder
    start_of = {end: start for start, end in finder.treatments.items()}
    marks = []
    for recorded in events:
        event = recorded.event
        if event.earliest and event.latest and not recorded.rejected:
            lane = start_of.get(event.type, event.type)
            marks.append(
                {
                    "key": recorded.key,
                    "lane": installed_models().event_name(lane).removesuffix(" started"),
                    "label": f"{recorded.name}, {recorded.when}",
                    "earliest": event.earliest,
                    "day": event.earliest + (event.latest - event.earliest) / 2,
                    "latest": event.latest,
                    "starts": event.type in finder.treatments,
                    "ends": event.type in start_of,
                    "confirmed": recorded.ruling is not None,
                }
            )
    return sorted(marks, key=lambda mark: mark["day"])


def event_lanes(
    events: Sequence[RecordedEvent], period: Period, days: tuple[date, date]
) -> dict[str, Any]:
    """`days` is what the posts cover. Events are often older, so an open period widens to them."""
    marks = event_marks(events)
    first = period.first or min([days[0], *(mark["earliest"] for mark in marks)])
    lanes = list(dict.fromkeys(mark["lane"] for mark in marks))
    spans = []
    for lane in lanes:
        for mark, following in pairwise([*(mark for mark in marks if mark["lane"] == lane), None]):
            if mark and mark["starts"]:
                # Without a reported end, nobody knows whether the treatment went on.
                until = following["day"] if following else max(days[1], mark["day"])
                ended = bool(following and following["ends"])
                spans.append({"lane": lane, "from": mark["day"], "to": until, "ended": ended})
    return {"first": first, "last": days[1], "lanes": lanes, "marks": marks, "spans": spans}
