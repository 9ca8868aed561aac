"""Chooses the few excerpts that the language model will see. Recall is won or lost here."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ml.analysis.results import Finding
from ml.analysis.sentences import split_sentences
from ml.analysis.topics import ALERTING, ALWAYS_QUOTED, Status
from ml.summarise.aspects import ASPECTS, Aspect
from ml.summarise.summary import AnalysedPost, Evidence
from ml.timeline import Span

MOST_EXCERPTS = 14
CONFIDENT = 0.65  # A summary asks more of a finding than the list of symptoms does.
CHEERFUL, CONFIDENT_DESPITE_MOOD = 0.2, 0.95  # A difficulty in a cheerful post is often misread.
EXCERPT_LENGTH = 170  # code points up to which a sentence is joined by its neighbours
# What an excerpt is still worth for each one already taken from its aspect or section.
ASPECT_REPEAT, SECTION_REPEAT = 0.55, 0.93
LEAST_WORTH = 0.4


@dataclass(frozen=True)
class Mention:
    aspect: Aspect
    post: AnalysedPost
    finding: Finding

    @property
    def evidence(self) -> Evidence:
        return Evidence(self.post, self.finding.span)

    @property
    def is_clear(self) -> bool:
        out_of_place = self.aspect.section != "strengths" and (self.post.mood or 0) > CHEERFUL
        least = CONFIDENT_DESPITE_MOOD if out_of_place else CONFIDENT
        return self.finding.status is Status.PRESENT and self.finding.score >= least

    @property
    def strength(self) -> float:
        """Confidence, raised where the post's mood agrees and lowered for a mere fragment."""
        mood = self.post.mood or 0.0
        agreement = mood if self.aspect.section == "strengths" else -mood
        length = self.finding.span.end - self.finding.span.start
        # In a long timeline many findings pass 0.9 by chance, so further nines still count.
        nines = min(-math.log10(1.0001 - self.finding.score), 2.5)
        return (0.35 + 0.3 * nines) * (1 + 0.2 * agreement) * min(1, 0.7 + length / 150)


def find_mentions(posts: Sequence[AnalysedPost]) -> dict[Aspect, list[Mention]]:
    """For each aspect, the surest finding of each post that may affirm it, oldest first."""
    aspect_of = {topic: aspect for aspect in ASPECTS for topic in aspect.topics}
    mentions: dict[Aspect, dict[str, Mention]] = {aspect: {} for aspect in ASPECTS}
    for post in posts:
        for finding in sorted(post.findings, key=lambda f: (f.status is Status.PRESENT, f.score)):
            aspect = aspect_of.get(finding.topic)
            if aspect and finding.status in ALERTING:
                mentions[aspect][post.id] = Mention(aspect, post, finding)
    return {aspect: list(found.values()) for aspect, found in mentions.items() if found}


def choose(mentions: dict[Aspect, list[Mention]]) -> list[Mention]:
    """Strong and recurrent mentions first, spread over aspects, sections and time."""
    chosen: list[Mention] = []
    taken: Counter[Aspect | str] = Counter()

    def worth(mention: Mention) -> float:
        aspect, series = mention.aspect, mentions[mention.aspect]
        repeats = ASPECT_REPEAT ** taken[aspect] * SECTION_REPEAT ** taken[aspect.section]
        recurrence = 1 + 0.2 * math.log(len(series))
        whole = max((series[-1].post.day - series[0].post.day).days, 1)
        others = [other.post.day for other in chosen if other.aspect is aspect]
        distance = min((abs((mention.post.day - day).days) / whole for day in others), default=1)
        return aspect.weight * mention.strength * recurrence * repeats * (0.8 + 0.2 * distance)

    candidates = [mention for series in mentions.values() for mention in series if mention.is_clear]
    while candidates and len(chosen) < MOST_EXCERPTS:
        best = max(candidates, key=worth)
        if worth(best) < LEAST_WORTH:
            break
        chosen.append(best)
        taken.update([best.aspect, best.aspect.section])
        candidates = [mention for mention in candidates if mention.post.id != best.post.id]
    return chosen


def excerpt(post: AnalysedPost, span: Span) -> Evidence:
    """The sentence at `span`, with as many neighbours as fit, since they often explain it."""
    sentences = split_sentences(post.text)
    before = [sentence for sentence in reversed(sentences) if sentence.end <= span.start]
    after = [sentence for sentence in sentences if sentence.start >= span.end]
    while before or after:
        for side in filter(None, (before, after)):
            neighbour = side.pop(0)
            wider = Span(min(span.start, neighbour.start), max(span.end, neighbour.end))
            if wider.end - wider.start > EXCERPT_LENGTH or is_always_quoted(post, neighbour):
                side.clear()
            else:
                span = wider
    return Evidence(post, span)


def is_always_quoted(post: AnalysedPost, span: Span) -> bool:
    return any(f.topic in ALWAYS_QUOTED and f.span.overlaps(span) for f in post.findings)
