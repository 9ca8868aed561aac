"""Dates that a post implies without stating them."""

from collections.abc import Sequence

from ml.temporal.events.clauses import Clause
from ml.temporal.events.keywords import Keyword
from ml.temporal.events.links import Attachment, Link
from ml.temporal.events.pack_files import Form
from ml.temporal.events.passage import Passage
from ml.temporal.events.phrases import COUNTS
from ml.temporal.times.periods import Length, Period, Unit

_JUST_NOW = Length(-1, Unit.DAY, slack=1)
_RECENTLY = Length(-21, Unit.DAY, slack=21)
# As shares of the time counted back: sessions get missed, and a usual delay is only usual.
_SLACK_OF_A_COUNT = 0.3
_SLACK_OF_AN_AFTERMATH = 0.8
_LONGEST_AFTERMATH_DAYS = 200


def day_of_news(clause: Clause, passage: Passage) -> Period:
    """When something told as news happened: "just got fired"."""
    return Period.around(passage.day).shifted(_RECENTLY if clause.recent else _JUST_NOW)


def count_back(keyword: Keyword, links: Sequence[Link], passage: Passage) -> Period:
    """The first session from the third, a death from its funeral, an admission from discharge."""
    if keyword.form is Form.COUNT:
        counts = (COUNTS.get(passage.words[index]) for index in keyword.at)
        days = (next(filter(None, counts), 1) - 1) * keyword.type.days_apart
        delay = Length(-days, Unit.DAY, days * _SLACK_OF_A_COUNT)
    else:
        days = keyword.type.aftermath_days
        delay = _stated_length(links) or Length(-days, Unit.DAY, days * _SLACK_OF_AN_AFTERMATH)
    return _own_date(links, passage).shifted(delay)


def _own_date(links: Sequence[Link], passage: Passage) -> Period:
    for link in links:
        is_own = link.attachment in (Attachment.SAME_CLAUSE, Attachment.APPOSED)
        if is_own and link.period:
            return link.period
    return Period.around(passage.day)


def _stated_length(links: Sequence[Link]) -> Length | None:
    """As in "I was there for three weeks and came home today"."""
    lengths = (link.time.length for link in links if link.time.role == "duration")
    return next((-x for x in lengths if x and 1 <= x.days <= _LONGEST_AFTERMATH_DAYS), None)
