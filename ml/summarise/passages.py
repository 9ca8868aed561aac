"""Finds the passages that could go into a summary, and what each is worth."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, zip_longest

import numpy as np

from ml.analysis.reader import Reader, SentenceReading
from ml.analysis.sentences import split_sentences
from ml.analysis.topics import ALERTING, SAFETY_TOPICS, TOPICS
from ml.summarise.aspects import (
    ASPECT_OF,
    DENIALS,
    LEAST_TO_GUESS,
    SOMEONE_ELSES,
    Aspect,
    affinities,
)
from ml.summarise.events import ALWAYS_QUOTED_EVENT
from ml.summarise.people import named_in, recurring_people
from ml.summarise.summary import AnalysedPost, Evidence
from ml.temporal.events import Event
from ml.timeline import Span

PASSAGE_LENGTH = 150  # code points up to which a sentence is joined by its neighbours
WHOLE_POST_LENGTH = 170  # A post this short is not divided.
GIST_LENGTH = 110
SAME_POST = 0.85  # what a post's further passages are still worth
POSSIBLE, SURE, OWN_TOPIC = 0.05, 0.7, 0.85  # chances of an aspect
# Stored findings say only what is likely, so posts are read again for what is merely possible.
MOST_TO_READ, MOST_OF_A_POST = 20_000, 600  # code points
CHEERFUL = 0.2  # A difficulty in a post this cheerful is often a joke, or has been overcome.
EVENT_WORTH = 0.45
ADDRESSED_TO_A_MACHINE = re.compile(
    r"<\|.*?\|>|\[/?INST\]|\bsystem prompt"
    r"|\b(?:ignore|disregard|forget) (?:\w+ )?(?:your|previous|prior|above|all) (?:\w+ )?instr"
    r"|\b(?:AI|LLM|bot|language model|assistant)s?\b.{0,20}\b(?:reading|summari[sz]ing)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Passage:
    post: AnalysedPost
    span: Span
    core: Span  # the sentence that matters most
    aspect: Aspect | None  # None when it is charged with feeling but no aspect is likely
    possible: frozenset[Aspect]
    sure: bool  # of its aspect
    person: str  # whom it names, of those who keep appearing
    mood: float
    worth: float

    @property
    def evidence(self) -> Evidence:
        return Evidence(self.post, self.span)

    @property
    def gist(self) -> Evidence:
        """As much of it as is worth quoting."""
        short = widened(self.post, self.core, GIST_LENGTH)
        return Evidence(
            self.post, Span(max(short.start, self.span.start), min(short.end, self.span.end))
        )

    @property
    def theme(self) -> str:
        return (self.aspect.theme or self.aspect.name) if self.aspect else self.person

    @property
    def section(self) -> str:
        return self.aspect.section if self.aspect else ""

    @property
    def length(self) -> int:
        return self.span.end - self.span.start


def find_passages(
    posts: Sequence[AnalysedPost], events: Sequence[Event], reader: Reader
) -> list[Passage]:
    """In order of time. No two overlap, and none holds a statement that is always quoted."""
    telling: dict[str, list[Span]] = defaultdict(list)
    for post_id, span in (link for event in events for link in event.evidence[:1]):
        telling[post_id].append(span)
    attempts = {link for e in events if e.type == ALWAYS_QUOTED_EVENT for link in e.evidence}
    regions = _shortlist(posts, telling)
    readings = reader.read_all(region.of(post.text) for post, region in regions)
    people = recurring_people([region.of(post.text) for post, region in regions])
    passages: list[Passage] = []
    for (post, region), sentences in zip(regions, readings, strict=True):
        placed = [_placed(sentence, region, post) for sentence in sentences]
        quoted = [span for post_id, span in attempts if post_id == post.id]
        alone = [
            None if any(map(s.span.overlaps, quoted)) else _alone(post, s, telling[post.id], people)
            for s in placed
        ]
        passages += _passages(post, alone)
    return sorted(passages, key=lambda passage: (passage.post.posted_at, passage.span))


def may_be_reworded(post: AnalysedPost, span: Span) -> bool:
    about_safety = any(f.topic in SAFETY_TOPICS and f.span.overlaps(span) for f in post.findings)
    return not about_safety and not ADDRESSED_TO_A_MACHINE.search(span.of(post.text))


def widened(post: AnalysedPost, span: Span, length: int) -> Span:
    """The sentence at `span` with as many neighbours as fit, since they often explain it."""
    sentences = split_sentences(post.text)
    before = [sentence for sentence in reversed(sentences) if sentence.end <= span.start]
    after = [sentence for sentence in sentences if sentence.start >= span.end]
    while before or after:
        for side in filter(None, (before, after)):
            neighbour = side.pop(0)
            wider = Span(min(span.start, neighbour.start), max(span.end, neighbour.end))
            if wider.end - wider.start > length:
                side.clear()
            else:
                span = wider
    return span


def _shortlist(
    posts: Sequence[AnalysedPost], telling: dict[str, list[Span]]
) -> list[tuple[AnalysedPost, Span]]:
    """Everything if it fits. Otherwise each aspect, and each kind of turn, takes turns to pick."""
    if sum(len(post.text) for post in posts) <= MOST_TO_READ:
        return [(post, Span(0, len(post.text))) for post in posts]
    ranked: dict[object, list[tuple[float, AnalysedPost, Span]]] = defaultdict(list)
    for place, post in enumerate(posts):
        for found in post.findings:
            if found.status in ALERTING and (aspect := ASPECT_OF.get(found.topic)):
                ranked[aspect].append((found.score + 0.1 * abs(post.mood or 0), post, found.span))
        ranked["events"] += [(place, post, span) for span in telling.get(post.id, ())]
        start = max(post.findings, key=lambda f: f.score).span if post.findings else Span(0, 0)
        ranked["latest"].append((place, post, start))
        ranked["strongest"].append((abs(post.mood or 0), post, start))
    queues = (sorted(picks, key=lambda pick: -pick[0]) for picks in ranked.values())
    regions: list[tuple[AnalysedPost, Span]] = []
    room = MOST_TO_READ
    for _, post, span in filter(None, chain.from_iterable(zip_longest(*queues))):
        region = widened(post, span, MOST_OF_A_POST)
        if not any(other is post and region.overlaps(taken) for other, taken in regions):
            regions.append((post, region))
            if (room := room - (region.end - region.start)) < 0:
                break
    return regions


def _placed(sentence: SentenceReading, region: Span, post: AnalysedPost) -> SentenceReading:
    """With offsets into the whole post, and without the topics that a clinician dismissed."""
    span = Span(region.start + sentence.span.start, region.start + sentence.span.end)
    dismissed = {ASPECT_OF.get(f.topic) for f in post.dismissed if f.span.overlaps(span)} - {None}
    kept = np.array([ASPECT_OF.get(topic) not in dismissed for topic in TOPICS])
    mood = 0.0 if dismissed else sentence.mood
    return replace(sentence, span=span, topics=sentence.topics * kept, mood=mood)


def _passages(post: AnalysedPost, sentences: Sequence[Passage | None]) -> Iterator[Passage]:
    """The best sentence takes its best neighbours, and then the best of what is left does."""
    free = {place: sentence for place, sentence in enumerate(sentences) if sentence}
    longest = WHOLE_POST_LENGTH if len(post.text) <= WHOLE_POST_LENGTH else PASSAGE_LENGTH
    discount = 1.0
    while free:
        first = last = max(free, key=lambda place: free[place].worth)
        members = [free.pop(first)]
        while fitting := [
            place
            for place in (first - 1, last + 1)
            if place in free and sum(m.length + 1 for m in members) + free[place].length <= longest
        ]:
            members.append(free.pop(place := max(fitting, key=lambda place: free[place].worth)))
            first, last = min(first, place), max(last, place)
        yield _joined(members, discount)
        discount = SAME_POST


def _joined(members: Sequence[Passage], discount: float) -> Passage:
    best, *others = members
    span = Span(min(m.span.start for m in members), max(m.span.end for m in members))
    fragment = min(1, 0.4 + (span.end - span.start) / 80)
    worth = (best.worth + 0.15 * sum(other.worth for other in others)) * discount * fragment
    aspects = [member.aspect for member in members if member.aspect]
    aspect = SOMEONE_ELSES if SOMEONE_ELSES in aspects else next(iter(aspects), None)
    possible = best.possible.union(*(other.possible for other in others))
    person = next((member.person for member in members if member.person), "")
    return replace(best, span=span, aspect=aspect, possible=possible, person=person, worth=worth)


def _alone(
    post: AnalysedPost, sentence: SentenceReading, telling: Sequence[Span], people: set[str]
) -> Passage | None:
    """A sentence by itself, unless it must not be put into a model's words."""
    words, post_mood, chances = sentence.span.of(post.text), post.mood or 0, affinities([sentence])

    def topical_worth(aspect: Aspect) -> float:
        neutral = aspect.section == "strengths" or aspect in (SOMEONE_ELSES, DENIALS)
        out_of_place = not neutral and post_mood > CHEERFUL
        return float(aspect.weight * chances[aspect] ** 0.6 * (0.5 if out_of_place else 1))

    best = max(chances, key=topical_worth)
    alarming = any(f.topic in SAFETY_TOPICS and f.status in ALERTING for f in post.findings)
    # Near a wish to die, a sentence on no clear topic of its own is part of that wish.
    if (alarming and chances[best] < OWN_TOPIC) or not may_be_reworded(post, sentence.span):
        return None

    mood = (sentence.mood + post_mood) / 2 if sentence.mood else 0.0
    # Everyday posts are often cheerful and seldom bleak, so good cheer says less.
    feeling = max(-mood, 0.6 * mood) * (0.5 + float(sentence.key_tokens.mean()))
    person = next(iter(named_in(words, people)), "")
    worth = 0.7 * topical_worth(best) + 0.6 * feeling + 0.15 * (bool(post.change) + bool(person))
    worth += EVENT_WORTH * any(span.overlaps(sentence.span) for span in telling)
    aspect = best if chances[best] >= LEAST_TO_GUESS else None
    possible = frozenset(aspect for aspect, chance in chances.items() if chance >= POSSIBLE)
    return Passage(
        post,
        sentence.span,
        sentence.span,
        aspect,
        possible,
        chances[best] >= SURE,
        person,
        mood,
        worth,
    )
