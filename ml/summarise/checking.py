"""Checks a generated sentence against the excerpt that it was written from."""

import re
from collections.abc import Collection

from ml.analysis.reader import Reader
from ml.analysis.topics import TOPICS
from ml.runtime.nli import EntailmentModel

SUPPORTED = 0.7  # least probability of entailment
ON_TOPIC = 0.3

# Only the client's own words may look like the client's words.
LOOKS_QUOTED = re.compile(r"[\"“”]|(?:^|\s)['‘]\w|\b(?:I|[Ii]m|[Ii]ve|me|[Mm]y|myself|we|our)\b")
# The inference model forgives these, and a reader would not: each must be in the excerpt too.
NEEDS_A_SOURCE = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        *(r"depress", r"diagnos", r"disorder", r"bipolar", r"\bmani[ac]", r"psycho[st]", r"ptsd"),
        *(r"anorexi", r"bulimi", r"addict", r"alcoholi", r"suicid", r"self.?harm", r"overdos"),
        r"\b(?:he|him|his|himself|dad|father|husband|son|brother|boyfriend)\b",
        r"\b(?:she|her|hers|herself|m[uo]m|mother|wife|daughter|sister|girlfriend)\b",
    )
]
NUMBER = re.compile(r"\d+")
# Against "she left", the model accepts "the client left" but not "I left".
FIRST_PERSON = [
    (re.compile(rf"\b(?:{third})\b", re.IGNORECASE), first)
    for third, first in {
        "the client['’]s|their": "my",
        "(?:the client|they) (?:is|are)|they['’]re": "I am",
        "they were": "I was",
        "the client has": "I have",
        "the client|they": "I",
        "themselves|themself": "myself",
        "them": "me",
    }.items()
]


def is_supported(excerpt: str, claim: str, nli: EntailmentModel) -> bool:
    """Whether the excerpt bears the claim out."""
    return (
        keeps_to_its_source(excerpt, claim)
        and nli.entailment(excerpt, _as_said(claim)) >= SUPPORTED
    )


def is_about(claim: str, topics: Collection[str], reader: Reader) -> bool:
    """A true sentence can still miss the point, as when it restates only the neighbouring words."""
    columns = [list(TOPICS).index(topic) for topic in topics]
    return any(
        sentence.topics[columns].max() >= ON_TOPIC for sentence in reader.read(_as_said(claim))
    )


def _as_said(claim: str) -> str:
    for third_person, first_person in FIRST_PERSON:
        claim = third_person.sub(first_person, claim)
    return claim


def keeps_to_its_source(excerpt: str, claim: str) -> bool:
    return (
        not LOOKS_QUOTED.search(claim)
        and set(NUMBER.findall(claim)) <= set(NUMBER.findall(excerpt))
        and all(words.search(excerpt) for words in NEEDS_A_SOURCE if words.search(claim))
    )
