"""The second stage: from the mentions in a set of posts to the writer's events."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from ml.temporal.events.joint import joint_distribution
from ml.temporal.events.mention import Mention
from ml.temporal.events.occurrences import CERTAIN, Claim, Occurrence, Posted, find_occurrences
from ml.temporal.times.periods import Period
from ml.timeline import Span

_A_MONTH = 31
_FAR_VAGUER = 4  # times as many days


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened to the writer. Both dates are None if no post says when.

    `evidence` holds post ids with their sentences, strongest first. `alternatives` holds the
    other (earliest, latest) ranges that the posts suggest, likeliest first.
    """

    type: str
    earliest: date | None
    latest: date | None
    evidence: tuple[tuple[str, Span], ...]
    alternatives: tuple[tuple[date, date], ...] = ()


def assemble_events(mentions: Iterable[tuple[str, date, Mention]]) -> list[Event]:
    """One writer's events by date, undated ones last, from (post id, post day, mention)s."""
    events = [event for history in by_type(mentions).values() for event in _events_of(history)]
    return sorted(events, key=lambda event: (event.earliest or date.max, event.type))


def by_type(mentions: Iterable[tuple[str, date, Mention]]) -> dict[str, list[Posted]]:
    """Each type's mentions in order of posting, with contested ones given to a single pack."""
    ordered = sorted(map(Posted._make, mentions), key=lambda posted: (posted.day, posted.post_id))
    # A bare "I was diagnosed" belongs to the field in which the writer has had most events.
    events_in = Counter(
        mention.pack
        for _, _, mention in ordered
        if mention.after >= CERTAIN and not mention.contested
    )
    winners: dict[tuple[str, Span], str] = {}
    for post_id, _, mention in ordered:
        if mention.contested:
            place = post_id, mention.sentence
            winners[place] = max(
                winners.get(place, mention.pack), mention.pack, key=events_in.__getitem__
            )
    histories = defaultdict(list)
    for posted in ordered:
        mention = posted.mention
        if not mention.contested or winners[posted.post_id, mention.sentence] == mention.pack:
            histories[mention.type].append(posted)
    return histories


def _events_of(history: Sequence[Posted]) -> Iterator[Event]:
    occurrences = find_occurrences(history)
    dating = {id(claim.posted) for each in occurrences for claim in each.claims + each.rivals}
    starts = [occurrence.period.first for occurrence in occurrences]
    starts.sort()
    # Stretch 0 holds what was posted before any occurrence, and stretch n what followed the nth.
    stretches: list[list[Posted]] = [[] for _ in range(len(occurrences) + 1)]
    for posted in history:
        stretches[bisect_right(starts, posted.day)].append(posted)

    def recalling(stretch: list[Posted]) -> list[Posted]:
        return [p for p in stretch if p.mention.after >= CERTAIN and id(p) not in dating]

    for number, occurrence in enumerate(occurrences):
        before, after = stretches[number], stretches[number + 1]
        recalled = [posted for posted in recalling(after) if not posted.mention.unplaced]
        # What looks back from before this occurrence is about the one before it.
        ahead = [posted for posted in before if not number or posted.mention.after < CERTAIN]
        yield _dated_event(occurrence, ahead + after, recalled)
    unexplained = recalling(stretches[0]) + [
        posted
        for stretch in stretches[1:]
        for posted in recalling(stretch)
        if posted.mention.unplaced
    ]
    if told := [posted for posted in unexplained if not posted.mention.hint]:
        yield Event(history[0].mention.type, None, None, tuple(dict.fromkeys(_sentences(told))))


def _dated_event(occurrence: Occurrence, around: list[Posted], recalled: list[Posted]) -> Event:
    ranked = _ranked(occurrence, around)
    # Like the paper's annotators, take the date from the more precise reports.
    vaguest = max(_FAR_VAGUER * occurrence.period.days, _A_MONTH)
    eligible = {id(claim) for claim in occurrence.claims if claim.period.days <= vaguest}
    chosen = next(claim.period for claim in ranked if id(claim) in eligible)
    reports = sorted(
        occurrence.claims,
        key=lambda claim: (claim.is_plan, claim.period != chosen, -claim.candidate.probability),
    )
    told = [posted for posted in recalled if not posted.mention.hint]
    # A plan is no proof alone, so the post that bore it out is shown even if it only hints.
    support = told or (recalled[:1] if reports[0].is_plan else [])
    evidence = [*_claimed_sentences(reports), *_sentences(support)]
    evidence += _claimed_sentences(occurrence.rivals)
    others = dict.fromkeys(claim.period for claim in ranked if claim.period != chosen)
    return Event(
        reports[0].posted.mention.type,
        chosen.first,
        chosen.last,
        tuple(dict.fromkeys(evidence)),
        tuple((period.first, period.last) for period in others),
    )


def _ranked(occurrence: Occurrence, around: list[Posted]) -> list[Claim]:
    """Every claim, best first by the joint model, and then by precision."""
    claims = occurrence.claims + occurrence.rivals
    if len(claims) == 1:
        return claims
    periods: list[Period] = list(dict.fromkeys(claim.period for claim in claims))
    scores = joint_distribution(
        [period.middle for period in periods],
        [claim.candidate for claim in claims],
        [(posted.day, posted.mention) for posted in around],
    )
    score_of = dict(zip(periods, scores, strict=True))
    return sorted(claims, key=lambda claim: (-round(score_of[claim.period], 6), claim.period.days))


def _claimed_sentences(claims: Iterable[Claim]) -> Iterator[tuple[str, Span]]:
    for posted, candidate in claims:
        yield posted.post_id, posted.mention.sentence
        yield posted.post_id, candidate.sentence


def _sentences(mentions: Iterable[Posted]) -> list[tuple[str, Span]]:
    surest_first = sorted(mentions, key=lambda posted: -posted.mention.after)
    return [(posted.post_id, posted.mention.sentence) for posted in surest_first]
