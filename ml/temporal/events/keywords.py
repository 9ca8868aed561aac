"""Finds the packs' phrases in a post, and settles those that overlap."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from ml.temporal.events.packs import Entry, EventType, Form, Packs
from ml.temporal.events.spelling import Speller
from ml.temporal.events.tokens import Tokens, tokenise

_STRENGTH = {form: -rank for rank, form in enumerate(Form)}


@dataclass(frozen=True, slots=True)
class Keyword:
    type: EventType
    form: Form
    at: range  # of tokens
    contested: bool = False  # another pack claims the same words: "I was diagnosed"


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

    def keywords(self, words: Sequence[str]) -> list[Keyword]:
        """The keywords among a post's words, in order."""
        kept = _without_the_outranked(list(self._matches(words)))
        packs_at: dict[range, set[str]] = defaultdict(set)
        for keyword in kept:
            packs_at[keyword.at].add(keyword.type.pack)
        if all(len(packs) == 1 for packs in packs_at.values()):
            return kept
        in_context = self._packs_in_context(words)
        return [
            replace(keyword, contested=len(claimants) > 1)
            for keyword in kept
            if keyword.type.pack
            in (claimants := packs_at[keyword.at] & in_context or packs_at[keyword.at])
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
                    yield Keyword(entry.type, entry.form, range(start, end))

    def _packs_in_context(self, words: Sequence[str]) -> set[str]:
        return {
            pack
            for pack, phrases in self._context.items()
            for phrase in phrases
            for start, word in enumerate(words)
            if word in phrase.first_words and phrase.end_from(words, start)
        }


def _without_the_outranked(matches: list[Keyword]) -> list[Keyword]:
    """Keep "stopped taking lithium", and drop the "taking lithium" and "lithium" inside it."""
    covering: dict[int, list[Keyword]] = defaultdict(list)
    for match in matches:
        for index in match.at:
            covering[index].append(match)
    return [
        match
        for match in dict.fromkeys(matches)
        if match.form is not Form.IGNORE
        and not any(_outranks(rival, match) for index in match.at for rival in covering[index])
    ]


def _outranks(rival: Keyword, match: Keyword) -> bool:
    """Compare two matches that share a word."""
    surrounds = rival.at.start <= match.at.start and match.at.stop <= rival.at.stop
    if surrounds and rival.at != match.at:
        return rival.form is not Form.STATE or _STRENGTH[match.form] <= _STRENGTH[Form.STATE]
    if rival.type is match.type:
        return _rank(rival) > _rank(match)
    return match.form in (Form.STATE, Form.HINT) and _STRENGTH[rival.form] > _STRENGTH[match.form]


def _rank(match: Keyword) -> tuple[int, int, int]:
    return _STRENGTH[match.form], len(match.at), -match.at.start
