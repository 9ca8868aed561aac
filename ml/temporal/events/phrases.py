"""The notation in which packs write phrases, and how a phrase matches tokens.

A phrase is a row of slots: `stopped|gave_up taking? ... <drug>`. A bar parts alternatives, an
underscore joins words, `?` makes a slot optional, `<name>` stands for a list of words, `...` for
up to three words of the same clause and `*` for up to eight of the same sentence. A leading `~`
marks a phrase that needs context, and `^` one whose context may also be in the writer's earlier
posts. After any such mark, `>` ties the phrase to the start of a sentence.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from ml.temporal.events.first_names import FIRST_NAMES
from ml.temporal.events.tokens import tokenise
from ml.temporal.events.word_classes import CLAUSE_BREAKS, Tag, tag_word

Term = tuple[str, ...]
_CARDINALS = "two three four five six seven eight nine ten eleven twelve"
_ORDINALS = "second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
COUNTS = {
    **{word: count for count, word in enumerate(_CARDINALS.split(), 2)},
    **{word: count for count, word in enumerate(_ORDINALS.split(), 2)},
    **{f"{count}{end}": count for count in range(2, 36) for end in ("", "st", "nd", "rd", "th")},
}
_IS_ORDINAL = {word: not word.isdigit() and word not in _CARDINALS.split() for word in COUNTS}
BUILT_IN_LISTS: dict[str, list[Term]] = {
    "number": [(word,) for word in COUNTS if not _IS_ORDINAL[word]],
    "nth": [(word,) for word in COUNTS if _IS_ORDINAL[word]],
    "name": [(name,) for name in sorted(FIRST_NAMES)],
}
_LONGEST_GAP = 3
_BEFORE_A_SENTENCE = frozenset(".!?:…\n")
# Skipping one of these would change who did it, or whether it was done.
_NEVER_SKIPPED = CLAUSE_BREAKS | {Tag.NOT, Tag.MODAL, Tag.WRITER, Tag.THEY, Tag.TO}
_LONGEST_WIDE_GAP = 8
_NEVER_CROSSED = {Tag.STOP, Tag.NOT, Tag.MODAL, Tag.LOVED_ONE, Tag.PERSON, Tag.ANYONE, Tag.THEIR}
_DOUBTING = {"if", "whether", "about", "maybe", "want", "wants", "need", "needs", "because"}


class NotationError(ValueError):
    """A phrase is not written in the notation."""


@dataclass(frozen=True, slots=True)
class Choice:
    """One of several terms, filed by first word."""

    terms: Mapping[str, Sequence[Term]]
    optional: bool

    def ends(self, words: Sequence[str], start: int) -> Iterator[int]:
        if self.optional:
            yield start
        if start < len(words):
            for term in self.terms.get(words[start], ()):
                if tuple(words[start : start + len(term)]) == term:
                    yield start + len(term)


class Gap:
    def ends(self, words: Sequence[str], start: int) -> Iterator[int]:
        yield start
        for index in range(start, min(start + _LONGEST_GAP, len(words))):
            if tag_word(words[index]) in _NEVER_SKIPPED and not _joins_two_words(words, index):
                break
            yield index + 1


class WideGap:
    """Crosses clauses, for people say the same two things with any words between."""

    def ends(self, words: Sequence[str], start: int) -> Iterator[int]:
        yield start
        for index in range(start, min(start + _LONGEST_WIDE_GAP, len(words))):
            if tag_word(words[index]) in _NEVER_CROSSED or words[index] in _DOUBTING:
                break
            yield index + 1


def _joins_two_words(words: Sequence[str], index: int) -> bool:
    """The "and" of "a long and unhappy marriage" starts no new clause."""
    around = [tag_word(word) for word in words[index - 1 : index + 2]]
    return around == [Tag.WORD, Tag.AND, Tag.WORD]


class Phrase:
    def __init__(self, notation: str, lists: Mapping[str, Sequence[Term]]) -> None:
        self.needs_context = notation.startswith(("~", "^"))
        self.may_follow_on = notation.startswith("^")
        self._opens_a_sentence = notation.lstrip("~^").startswith(">")
        self._slots = [_read_slot(slot, lists) for slot in notation.lstrip("~^>").split()]
        choices = [slot for slot in self._slots if isinstance(slot, Choice)]
        self._required = [choice for choice in choices if not choice.optional]
        if not self._required or self._required[0] is not self._slots[0]:
            raise NotationError("it must begin with a word that is not optional")
        self.first_words = frozenset(self._required[0].terms)
        self.words = frozenset(
            word
            for choice in choices
            for terms in choice.terms.values()
            for term in terms
            for word in term
        )

    def could_match(self, present: set[str]) -> bool:
        """A quick test that spares most phrases a search."""
        return not any(choice.terms.keys().isdisjoint(present) for choice in self._required)

    def end_from(self, words: Sequence[str], start: int) -> int | None:
        """The end of the longest match that begins at `start`."""
        if self._opens_a_sentence and start and words[start - 1] not in _BEFORE_A_SENTENCE:
            return None
        reached = {start}
        for slot in self._slots:
            reached = {end for index in reached for end in slot.ends(words, index)}
            if not reached:
                return None
        return max(reached)


def read_terms(written: Iterable[str]) -> list[Term]:
    terms = (tuple(tokenise(" ".join(term.split())).words) for term in written)
    return [term for term in terms if term]


def _read_slot(slot: str, lists: Mapping[str, Sequence[Term]]) -> Choice | Gap | WideGap:
    if slot == "*":
        return WideGap()
    if slot == "...":
        return Gap()
    by_first_word = defaultdict(list)
    for option in slot.removesuffix("?").split("|"):
        if option.startswith("<"):
            terms = lists.get(option.strip("<>"))
        else:
            terms = read_terms([option.replace("_", " ")])
        if not terms:
            raise NotationError(f'"{option}" is neither a word nor a list under [words]')
        for term in terms:
            by_first_word[term[0]].append(term)
    return Choice(dict(by_first_word), optional=slot.endswith("?"))
