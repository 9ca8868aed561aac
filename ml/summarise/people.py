"""The people who keep appearing in a timeline. What is said of them is seldom small talk."""

import re
from collections import Counter
from collections.abc import Container, Sequence

from ml.temporal.events.first_names import FIRST_NAMES

FEWEST_POSTS = 3
KIN = set("mum mom mam mother dad father sister brother wife husband partner daughter son".split())
TITLES = ("mr", "mrs", "ms", "miss", "dr")
WORD = re.compile(r"[^\W\d_]+")
CAPITALISED_MID_SENTENCE = re.compile(r"(?<=[a-z,] )[A-Z][a-z]{2,}\b")
NOT_A_PERSON = re.compile(
    r"\w+day|january|february|march|april|may|june|july|august|\w+ember|october|christmas|easter|god"
)


def recurring_people(texts: Sequence[str]) -> set[str]:
    """In lower case."""
    capitalised = {
        name.lower() for text in texts for name in CAPITALISED_MID_SENTENCE.findall(text)
    }
    lower_case = {word for text in texts for word in WORD.findall(text) if word.islower()}
    names = (capitalised - lower_case) | KIN | FIRST_NAMES
    counts = Counter(name for text in texts for name in named_in(text, names))
    return {
        n for n, posts in counts.items() if posts >= FEWEST_POSTS and not NOT_A_PERSON.fullmatch(n)
    }


def named_in(text: str, people: Container[str]) -> list[str]:
    return [word for word in dict.fromkeys(WORD.findall(text.lower())) if word in people]


def opens_with_a_name(clause: str, post: str, person: str) -> bool:
    first = next(iter(WORD.findall(clause)), "")
    known = first.lower() in FIRST_NAMES or first.lower() in {person, *TITLES} - KIN
    return known or first in CAPITALISED_MID_SENTENCE.findall(post)
