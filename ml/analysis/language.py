"""Tells posts that are not in English from English that is merely short or informal."""

import re
from functools import cache

from py3langid.langid import MODEL_FILE, LanguageIdentifier

NOT_PROSE = re.compile(r"https?://\S+|www\.\S+|[@#]\w+")
WORD = re.compile(r"[^\W\d_]+")
LATIN_LETTER = re.compile(r"[a-zÀ-ɏḀ-ỿ]", re.IGNORECASE)
# Common in English, slang included, and rare as words of other languages.
ENGLISH_MARKERS = frozenset(
    """the and you that this with have just like what not but for are it my its ive dont cant
    wanna gonna about been they she his from when would lol lmao idk omg tbh smh fr rn ngl u ur
    bruh""".split()
)
FEWEST_WORDS = 4  # Below this a guess is no better than chance.
CHARACTERS_READ = 2000


def is_english(text: str) -> bool:
    words = WORD.findall(NOT_PROSE.sub(" ", text[:CHARACTERS_READ]).lower())
    if sum(word in ENGLISH_MARKERS for word in words) > len(words) / 10:
        return True
    letters = "".join(words)
    if len(letters) > 2 and len(LATIN_LETTER.findall(letters)) < len(letters) / 3:
        return False
    if len(words) < FEWEST_WORDS:
        return True
    return bool(dict(_identifier().rank(" ".join(words)))["en"] > 1e-3)


@cache
def _identifier() -> LanguageIdentifier:
    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
