"""Dates that a post implies without stating them."""

from collections.abc import Sequence

from ml.temporal.events.clauses import Clause, Modality, Tense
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
_NEARLY_A_YEAR_DAYS = range(305, 365)
_DAYS_IN = {"day": 1, "night": 1, "week": 7, "wk": 7, "month": 30}


def day_of_news(clause: Clause, passage: Passage) -> Period:
    """When something told as news happened: "just got fired"."""
    return Period.around(passage.day).shifted(_RECENTLY if clause.recent else _JUST_NOW)


def looking_ahead(period: Period, link: Link, clause: Clause, passage: Passage) -> Period:
    """Said in August with no past tense, "first session 2 Sept" is weeks off, not a year gone."""
    has_no_year = link.time.kind == "underspecified" and link.time.role == "at"
    is_past = clause.tense in (Tense.PAST, Tense.PERFECT) and clause.modality is not Modality.PLAN
    nearly_a_year = (passage.day - period.last).days in _NEARLY_A_YEAR_DAYS
    if has_no_year and nearly_a_year and period.days == 1 and not is_past:
        return period.shifted(Length(1, Unit.YEAR, slack=0))
    return period


def count_back(keyword: Keyword, links: Sequence[Link], passage: Passage) -> Period:
    """The first session from the third, a death from its funeral, an admission from discharge."""
    if keyword.form is Form.COUNT:
        for link in links:
            if link.time.role == "elapsed" and link.at[-1] in keyword.at and link.period:
                return link.period  # The tagger has counted back already: "third week of".
        days = _days_counted(keyword, passage)
        delay = Length(-days, Unit.DAY, days * _SLACK_OF_A_COUNT)
    else:
        days = keyword.type.aftermath_days
        delay = _stated_length(links) or Length(-days, Unit.DAY, days * _SLACK_OF_AN_AFTERMATH)
    return _own_date(links, passage).shifted(delay)


def _days_counted(keyword: Keyword, passage: Passage) -> float:
    """The fourth week began three weeks in, whereas "four weeks" have all gone by."""
    said = passage.words[keyword.at.start : keyword.at.stop]
    count = next((COUNTS[word] for word in said if word in COUNTS), 1)
    unit = next((word for word in said if word.removesuffix("s") in _DAYS_IN), "")
    days_apart = _DAYS_IN.get(unit.removesuffix("s"), keyword.type.days_apart)
    return (count if unit.endswith("s") else count - 1) * days_apart


def _own_date(links: Sequence[Link], passage: Passage) -> Period:
    for link in links:
        is_own = link.attachment in (Attachment.SAME_CLAUSE, Attachment.APPOSED)
        if is_own and link.period:
            return link.period
    return Period.around(passage.day)


def _stated_length(links: Sequence[Link]) -> Length | None:
    """As in "I was there for three weeks and came home today"."""
    lengths = (link.time.length for link in links if link.time.role in ("duration", "elapsed"))
    return next((-x for x in lengths if x and 1 <= x.days <= _LONGEST_AFTERMATH_DAYS), None)
