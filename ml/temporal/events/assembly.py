"""The second stage: from the mentions in a set of posts to the writer's events."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from ml.temporal.events.joint import joint_distribution
from ml.temporal.events.mention import Mention
from ml.temporal.events.occurrences import CERTAIN, Claim, Occurrence, Posted, find_occurrences
from ml.temporal.events.topics import on_topic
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
    confirmed: bool = False  # by a person


def assemble_events(mentions: Iterable[tuple[str, date, Mention]]) -> list[Event]:
    """One writer's events by date, undated ones last, from (post id, post day, mention)s."""
    events = [event for history in by_type(mentions).values() for event in _events_of(history)]
    return sorted(events, key=lambda event: (event.earliest or date.max, event.type))


def by_type(mentions: Iterable[tuple[str, date, Mention]]) -> dict[str, list[Posted]]:
    """Each type's mentions in order of posting, with contested ones given to a single pack."""
    ordered = sorted(
        map(Posted._make, mentions), key=lambda p: (p.day, p.post_id, p.mention.sentence)
    )
    ordered = list(on_topic(ordered))
    winners = _settle_contests(ordered)
    histories = defaultdict(list)
    for posted in ordered:
        mention = posted.mention
        if not mention.contested or winners[posted.post_id, mention.sentence] == mention.pack:
            histories[mention.type].append(posted)
    return histories


def _settle_contests(history: Sequence[Posted]) -> dict[tuple[str, Span], int]:
    """A bare "I was diagnosed" goes to the pack that most of the writer's other events are in."""
    events_in: Counter[int] = Counter()
    claimants = defaultdict(list)
    for post_id, _, mention in history:
        if mention.contested:
            claimants[post_id, mention.sentence].append(mention.pack)
        elif mention.after >= CERTAIN:
            events_in[mention.pack] += 1
    return {
        place: min(packs, key=lambda pack: (-events_in[pack], pack))
        for place, packs in claimants.items()
    }


def _events_of(history: Sequence[Posted]) -> Iterator[Event]:
    occurrences = find_occurrences(history)
    # Stretch 0 holds what was posted before any occurrence, and stretch n what followed the nth.
    starts = sorted(occurrence.period.first for occurrence in occurrences)
    stretches: list[list[Posted]] = [[] for _ in range(len(occurrences) + 1)]
    for posted in history:
        stretches[bisect_right(starts, posted.day)].append(posted)
    for number, occurrence in enumerate(occurrences):
        # What looks back from before this occurrence is about the one before it.
        ahead = [p for p in stretches[number] if number == 0 or p.mention.after < CERTAIN]
        yield _dated_event(occurrence, ahead, stretches[number + 1])
    dating = {claim.posted for each in occurrences for claim in each.claims + each.rivals}
    unexplained = [
        posted
        for number, stretch in enumerate(stretches)
        for posted in stretch
        if _recalls(posted) and (number == 0 or posted.mention.unplaced) and posted not in dating
    ]
    if unexplained:
        evidence = tuple(dict.fromkeys(_sentences(unexplained)))
        yield Event(history[0].mention.type, None, None, evidence)


def _dated_event(occurrence: Occurrence, before: list[Posted], after: list[Posted]) -> Event:
    ranked = _ranked(occurrence, before + after)
    # Like the paper's annotators, take the date from the more precise reports.
    vaguest = max(_FAR_VAGUER * occurrence.period.days, _A_MONTH)
    eligible = {claim.period for claim in occurrence.claims if claim.period.days <= vaguest}
    chosen = next(claim.period for claim in ranked if claim.period in eligible)
    claims = sorted(
        occurrence.claims,
        key=lambda claim: (claim.is_plan, claim.period != chosen, -claim.candidate.probability),
    )
    # A plan is no proof, so the post that bore it out leads, even if it only hints.
    proof = [occurrence.borne_out_by] if claims[0].is_plan and occurrence.borne_out_by else []
    recalled = [posted for posted in after if _recalls(posted) and not posted.mention.unplaced]
    evidence = [
        *_sentences(proof),
        *_claimed_sentences(claims),
        *_sentences(recalled),
        *_claimed_sentences(occurrence.rivals),
    ]
    known_by = proof[0].day if proof else claims[0].posted.day
    others = dict.fromkeys(claim.period for claim in ranked if claim.period != chosen)
    return Event(
        claims[0].posted.mention.type,
        chosen.first,
        max(chosen.first, min(chosen.last, known_by)),
        tuple(dict.fromkeys(evidence)),
        tuple((period.first, period.last) for period in others),
    )


def _recalls(posted: Posted) -> bool:
    """Whether a mention says by itself that the event has happened."""
    return posted.mention.after >= CERTAIN and not posted.mention.hint


def _ranked(occurrence: Occurrence, around: list[Posted]) -> list[Claim]:
    """Every claim, best first by the joint model, and then by precision."""
    claims = occurrence.claims + occurrence.rivals
    if len(claims) == 1:
        return claims
    periods = list(dict.fromkeys(claim.period for claim in claims))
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
