"""Corrects one slip in a long medical word: "setraline", "mastecomy"."""

from collections.abc import Collection, Iterable

# A shorter word is too often one letter from an everyday one: "abilify", "concerta".
_SHORTEST = 9
_LONGEST = 30


class Speller:
    def __init__(self, targets: Iterable[str], known: Collection[str]) -> None:
        """Words are corrected only to `targets`, and `known` words are left as they are."""
        self._known = known
        self._by_variant = {
            variant: target
            for target in sorted(targets)
            if len(target) >= _SHORTEST
            for variant in _with_a_letter_dropped(target)
        }

    def correct(self, word: str) -> str:
        if not _SHORTEST - 1 <= len(word) <= _LONGEST or word in self._known:
            return word
        # Two words that share a variant differ by a letter added, lost, changed or moved.
        found = (self._by_variant.get(variant) for variant in _with_a_letter_dropped(word))
        return next(filter(None, found), word)


def _with_a_letter_dropped(word: str) -> list[str]:
    """The word itself comes first. Its first letter, which people get right, always stays."""
    return [word, *(word[:index] + word[index + 1 :] for index in range(1, len(word)))]
