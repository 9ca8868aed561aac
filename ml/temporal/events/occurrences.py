"""Sorts the dates given for one type of event into the separate times that it happened."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from ml.temporal.events.mention import Candidate, Mention, Source
from ml.temporal.times.periods import Period

BELIEVED = 0.5
# A date in the words needs less than one that is only implied, where most false events arise.
_LIKELY_IF_STATED = 0.4
_LIKELY_IF_IMPLIED = 0.6
CERTAIN = 0.75  # Asked of a mention that has no date to vouch for it.
_WORTH_SHOWING = 0.25
_STILL_NEWS_DAYS = 45  # "I just lost my job" is said for weeks.
_PLAN_SLIPS_DAYS = 90
_MENTIONS_WAITED_FOR = 3
_WIDEST_GUESS_DAYS = 62


class Posted(NamedTuple):
    post_id: str
    day: date
    mention: Mention


class Claim(NamedTuple):
    """One date that one mention gives."""

    posted: Posted
    candidate: Candidate

    @property
    def period(self) -> Period:
        return self.candidate.period

    @property
    def is_plan(self) -> bool:
        mention = self.posted.mention
        return self.period.first > self.posted.day or mention.before > mention.after


@dataclass(slots=True)
class Occurrence:
    period: Period  # of its most precise claim
    claims: list[Claim]  # any of which may give its date
    rivals: list[Claim] = field(default_factory=list)  # doubtful dates, and plans that moved
    borne_out_by: Posted | None = None  # if it began as a plan


def find_occurrences(history: Sequence[Posted]) -> list[Occurrence]:
    """The occurrences in order of date, given one type's mentions in order of posting."""
    believed, doubtful = _sort_claims(history)
    calendar = _Calendar(history[0].mention.spacing_days)
    # Precise dates go first, so that a vague "last year" cannot fuse two occurrences into one.
    # An estimate is worth less than a plan that came true.
    reports = sorted((claim for claim in believed if not claim.is_plan), key=_precise_first)
    for claim in reports:
        if claim.candidate.source is not Source.ESTIMATE:
            calendar.add(claim)
    _settle_plans([claim for claim in believed if claim.is_plan], history, calendar)
    for claim in reports:
        if claim.candidate.source is Source.ESTIMATE:
            calendar.add(claim)
    if not calendar.occurrences and (between := _between_two_posts(history)):
        calendar.add(between)
    for claim in doubtful:
        if occurrence := calendar.near(claim.period, _PLAN_SLIPS_DAYS):
            occurrence.rivals.append(claim)
    return calendar.occurrences


class _Calendar:
    def __init__(self, spacing_days: float) -> None:
        self.occurrences: list[Occurrence] = []
        self._spacing_days = spacing_days

    def open(self, occurrence: Occurrence) -> None:
        insort(self.occurrences, occurrence, key=_middle)

    def add(self, claim: Claim) -> None:
        is_implied = not claim.candidate.source.is_stated
        occurrence = self.near(claim.period, _STILL_NEWS_DAYS if is_implied else 0)
        if occurrence is None:
            self.open(Occurrence(claim.period, [claim]))
        elif is_implied and not claim.period.overlaps(occurrence.period):
            occurrence.rivals.append(claim)
        else:
            occurrence.claims.append(claim)

    def near(self, period: Period, days: int) -> Occurrence | None:
        """The nearest occurrence within `days` of a period, or within the type's own spacing."""
        index = bisect_left(self.occurrences, period.middle, key=_middle)
        neighbours = self.occurrences[max(index - 1, 0) : index + 1]
        nearest = min(neighbours, key=lambda each: _gap(each.period, period), default=None)
        is_near = nearest and _gap(nearest.period, period) <= max(days, self._spacing_days)
        return nearest if is_near else None


def _sort_claims(history: Sequence[Posted]) -> tuple[list[Claim], list[Claim]]:
    believed: list[Claim] = []
    doubtful: list[Claim] = []
    for posted in history:
        for claim, is_believed in _claims_of(posted):
            (believed if is_believed else doubtful).append(claim)
    return believed, doubtful


def _claims_of(posted: Posted) -> Iterator[tuple[Claim, bool]]:
    """A mention has one date, unless its own sentence lists more: "in 2019 and in 2021"."""
    mention = posted.mention
    if mention.before + mention.after < BELIEVED or not mention.candidates:
        return
    unlisted = (each for each in mention.candidates if each.source is not Source.LIST)
    best = max(unlisted, key=lambda candidate: candidate.probability, default=None)
    for candidate in mention.candidates:
        if candidate.probability >= _WORTH_SHOWING:
            is_listed = candidate.source is Source.LIST
            needed = _LIKELY_IF_STATED if candidate.source.is_stated else _LIKELY_IF_IMPLIED
            is_likely = candidate.probability >= needed
            yield Claim(posted, candidate), is_likely and (candidate is best or is_listed)


def _settle_plans(plans: list[Claim], history: Sequence[Posted], calendar: _Calendar) -> None:
    """A plan dates an event only if no later plan replaced it and a later post bears it out."""
    replaced_by: Claim | None = None
    for plan in reversed(plans):
        moved = replaced_by is not None and _is_replaced(plan, replaced_by)
        if occurrence := calendar.near(plan.period, _PLAN_SLIPS_DAYS if moved else 0):
            agrees = not moved and plan.period.overlaps(occurrence.period)
            (occurrence.claims if agrees else occurrence.rivals).append(plan)
        elif occurrence := _came_instead(plan, calendar):
            occurrence.rivals.append(plan)
        elif not moved and (proof := _bearing_out(plan, history)):
            calendar.open(Occurrence(plan.period, [plan], borne_out_by=proof))
        replaced_by = plan


def _is_replaced(plan: Claim, later: Claim) -> bool:
    soon_enough = (later.posted.day - plan.period.last).days <= later.posted.mention.spacing_days
    return soon_enough and not plan.period.overlaps(later.period)


def _came_instead(plan: Claim, calendar: _Calendar) -> Occurrence | None:
    occurrence = calendar.near(plan.period, _PLAN_SLIPS_DAYS)
    return occurrence if occurrence and occurrence.period.last >= plan.posted.day else None


def _bearing_out(plan: Claim, history: Sequence[Posted]) -> Posted | None:
    """The next word on the matter once the day has come, if it is that the event happened."""
    eve = max(plan.period.first.toordinal() - 1, plan.posted.day.toordinal())
    first = bisect_right(history, eve, key=lambda posted: posted.day.toordinal())
    _, day, mention = history[first - 1]
    if day > plan.posted.day and mention.after >= CERTAIN and not mention.hint:
        return None  # It had happened before the day came.
    for posted in history[first : first + _MENTIONS_WAITED_FOR]:
        is_late = (posted.day - plan.period.last).days > _PLAN_SLIPS_DAYS
        if is_late or posted.mention.after < _WORTH_SHOWING:
            return None
        if posted.mention.after >= BELIEVED:
            return posted
    return None


def _between_two_posts(history: Sequence[Posted]) -> Claim | None:
    """An event still ahead in one post and behind in the next happened between the two."""
    ahead: Posted | None = None
    for posted in history:
        if posted.mention.before >= BELIEVED:
            ahead = posted
        elif posted.mention.after >= CERTAIN:
            if not (ahead and 0 < (posted.day - ahead.day).days <= _WIDEST_GUESS_DAYS):
                return None
            chance = ahead.mention.before * posted.mention.after
            period = Period(ahead.day, posted.day)
            return Claim(
                posted, Candidate(period, chance, Source.ESTIMATE, posted.mention.sentence)
            )
    return None


def _precise_first(claim: Claim) -> tuple[bool, int, date]:
    return not claim.candidate.source.is_stated, claim.period.days, claim.posted.day


def _middle(occurrence: Occurrence) -> date:
    return occurrence.period.middle


def _gap(one: Period, other: Period) -> int:
    """The days between two periods; zero or less if they overlap."""
    return (max(one.first, other.first) - min(one.last, other.last)).days
