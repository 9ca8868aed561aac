"""Shares a summary's sentences out over a timeline.

A decoder that has learnt to reconstruct would retell the opening of a timeline and stop. So the
timeline is cut into consecutive stretches, and the decoder writes one sentence for each.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from ml.thvae.text import Passage, join_sentences

MOST_STRETCHES = 20
SENTENCES_PER_STRETCH = 3  # in a timeline too short for MOST_STRETCHES


@dataclass(frozen=True, slots=True)
class Stretch:
    segments: list[list[Passage]]  # the sentences of each segment, or of its part in the stretch

    def passages(self, most_tokens: int) -> list[Passage]:
        return [one for segment in self.segments for one in join_sentences(segment, most_tokens)]

    def shortlist(self, count: int) -> list[Passage]:
        """The sentences with the most key words, or evenly spaced ones if none has any."""
        sentences = list(dict.fromkeys(one for segment in self.segments for one in segment))
        if with_keys := [sentence for sentence in sentences if sentence.key_words]:
            return sorted(with_keys, key=lambda sentence: -len(sentence.key_words))[:count]
        return sentences[:: math.ceil(len(sentences) / count)]


def cut_into_stretches(segments: Sequence[Sequence[Passage]]) -> list[Stretch]:
    """Stretches that hold every sentence, in order.

    A segment's share of them grows with the square root of its length, so that a brief change of
    mood is not lost beside a long steady spell.
    """
    count = min(MOST_STRETCHES, math.ceil(sum(map(len, segments)) / SENTENCES_PER_STRETCH))
    total = sum(math.sqrt(len(segment)) for segment in segments)
    parts: dict[int, list[list[Passage]]] = {}
    passed = 0.0
    for segment in filter(None, segments):
        share = 1 / math.sqrt(len(segment))
        places = [int(count * (passed + (i + 0.5) * share) / total) for i in range(len(segment))]
        for place, run in groupby(zip(places, segment, strict=True), key=lambda pair: pair[0]):
            parts.setdefault(place, []).append([sentence for _, sentence in run])
        passed += share * len(segment)
    return [Stretch(part) for part in parts.values()]
