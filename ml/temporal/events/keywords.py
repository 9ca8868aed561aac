"""Finds the packs' phrases in a post, and settles those that overlap."""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from ml.temporal.events.pack_files import Entry, EventType, Form, Packs
from ml.temporal.events.spelling import Speller
from ml.temporal.events.tokens import Tokens, tokenise
from ml.temporal.events.word_classes import Tag, tag_word

_CONTEXT_REACH = 60  # tokens
_STRENGTH = {form: -rank for rank, form in enumerate(Form)}


@dataclass(frozen=True, slots=True)
class Keyword:
    type: EventType
    form: Form
    at: range  # of tokens
    loose: bool = False  # it counts only because of its context: "came off it"
    contested: bool = False  # another pack claims the same words: "I was diagnosed"
    adrift: bool = False  # its context must be found in an earlier post: "rang the bell"


class Vocabulary:
    def __init__(self, packs: Packs) -> None:
        self._context = packs.context
        self._by_first_word: dict[str, list[Entry]] = defaultdict(list)
        for entry in packs.entries:
            for word in entry.phrase.first_words:
                self._by_first_word[word].append(entry)
        known = {word for entry in packs.entries for word in entry.phrase.words}
        self._correct = lru_cache(maxsize=50_000)(Speller(packs.often_misspelt, known).correct)

    def tokenise(self, text: str) -> Tokens:
        return tokenise(text, self._correct)

    def keywords(self, words: Sequence[str], dates: Collection[int] = ()) -> list[Keyword]:
        """The keywords among a post's words, in order. A phrase may pass over the `dates`."""
        matches = sorted([*self._matches(words), *self._interrupted(words, dates)], key=_start)
        # "Left me a note" is a lookalike, but not "left me a month ago".
        lead_ins = {i for i in dates if tag_word(words[i]) in (Tag.DETERMINER, Tag.PREPOSITION)}
        matches = [m for m in matches if m.form is not Form.IGNORE or m.at[-1] not in lead_ins]
        kept = _without_the_outranked(self._in_context(matches))
        packs_at: dict[range, set[int]] = defaultdict(set)
        for keyword in kept:
            packs_at[keyword.at].add(keyword.type.pack)
        if any(len(packs) > 1 for packs in packs_at.values()):
            in_context = self._packs_in_context(words)
            packs_at = {at: packs & in_context or packs for at, packs in packs_at.items()}
        return [
            replace(keyword, contested=len(packs_at[keyword.at]) > 1)
            for keyword in kept
            if keyword.type.pack in packs_at[keyword.at]
        ]

    def _matches(self, words: Sequence[str]) -> Iterator[Keyword]:
        present = set(words)
        possible = {
            word: [entry for entry in entries if entry.phrase.could_match(present)]
            for word in present
            if (entries := self._by_first_word.get(word))
        }
        for start, word in enumerate(words):
            for entry in possible.get(word, ()):
                if end := entry.phrase.end_from(words, start):
                    loose = entry.phrase.needs_context
                    adrift = entry.phrase.may_follow_on  # until its context is found
                    yield Keyword(entry.type, entry.form, range(start, end), loose, adrift=adrift)

    def _interrupted(self, words: Sequence[str], dates: Collection[int]) -> Iterator[Keyword]:
        """Phrases with a date in the middle: "found out in May that I have OCD"."""
        if not dates:
            return
        places = [index for index in range(len(words)) if index not in dates]
        for match in self._matches([words[index] for index in places]):
            at = range(places[match.at[0]], places[match.at[-1]] + 1)
            if len(at) > len(match.at) and match.form is Form.ACT:
                yield replace(match, at=at)

    def _in_context(self, matches: list[Keyword]) -> list[Keyword]:
        """Give each loose match to the topic mentioned nearest to it, or set it adrift."""
        signs = [match for match in matches if match.form is Form.CONTEXT]
        kept = [match for match in matches if not match.loose and match.form is not Form.CONTEXT]
        claims: dict[range, list[Keyword]] = defaultdict(list)
        for match in matches:
            if match.loose:
                claims[match.at].append(match)
        if not claims:
            return kept
        places: dict[str, list[int]] = defaultdict(list)
        for match in sorted(signs + _without_the_outranked(kept), key=_start):
            places[match.type.topic].append(match.at.start)
        for at, claimants in claims.items():
            distances = [_distance(at.start, places[match.type.topic]) for match in claimants]
            nearest = min(*distances, _CONTEXT_REACH)
            placed = [m for m, far in zip(claimants, distances, strict=True) if far == nearest]
            kept += [replace(m, adrift=False) for m in placed] or [m for m in claimants if m.adrift]
        return sorted(kept, key=_start)

    def _packs_in_context(self, words: Sequence[str]) -> set[int]:
        return {
            pack
            for pack, phrases in self._context.items()
            for phrase in phrases
            for start, word in enumerate(words)
            if word in phrase.first_words and phrase.end_from(words, start)
        }


def _start(match: Keyword) -> int:
    return match.at.start


def _distance(index: int, places: list[int]) -> float:
    """To the nearest place. "It" usually points back, so a later place counts as further."""
    following = bisect_right(places, index)
    back = index - places[following - 1] if following else math.inf
    ahead = places[following] - index if following < len(places) else math.inf
    return min(back, 2 * ahead)


def _without_the_outranked(matches: list[Keyword]) -> list[Keyword]:
    """Keep "stopped taking lithium", and drop the "taking lithium" and "lithium" inside it."""
    # Lookalikes go first, so that a phrase which they hide cannot outrank another.
    shown = _unbeaten(matches, _hides)
    return _unbeaten([match for match in shown if match.form is not Form.IGNORE], _outranks)


def _unbeaten(matches: list[Keyword], beats: Callable[[Keyword, Keyword], bool]) -> list[Keyword]:
    covering: dict[int, list[Keyword]] = defaultdict(list)
    for match in matches:
        for index in match.at:
            covering[index].append(match)
    return [
        match
        for match in dict.fromkeys(matches)
        if not any(beats(rival, match) for index in match.at for rival in covering[index])
    ]


def _hides(rival: Keyword, match: Keyword) -> bool:
    """A bare "diagnosed with" is ignored, but not where it goes on "diagnosed with depression"."""
    goes_on = match.at.start == rival.at.start and match.at.stop > rival.at.stop
    return rival.form is Form.IGNORE and not goes_on


def _outranks(rival: Keyword, match: Keyword) -> bool:
    """Compare two matches that share a word."""
    if _standing(rival) != _standing(match):
        return _standing(rival) > _standing(match)
    if _surrounds(rival.at, match.at) or _surrounds(match.at, rival.at):
        return len(rival.at) > len(match.at)
    # Two types can share words: "switched from lithium to valproate" is a stop and a start.
    return rival.type is match.type and _rank(rival) > _rank(match)


def _standing(match: Keyword) -> int:
    if match.adrift or match.form is Form.BACKGROUND:
        return -1
    if match.form in (Form.STATE, Form.HINT):
        return 0
    return 1 if match.loose else 2


def _surrounds(outer: range, inner: range) -> bool:
    return outer.start <= inner.start and inner.stop <= outer.stop and outer != inner


def _rank(match: Keyword) -> tuple[int, int, int]:
    return _STRENGTH[match.form], len(match.at), -match.at.start
