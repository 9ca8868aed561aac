"""Checks generated sentences against the excerpts that they were written from."""

import re
from collections.abc import Sequence

from ml.runtime.nli import ENTAILMENT, EntailmentModel

SUPPORTED = 0.5  # least probability of entailment

# Only the client's own words may look like the client's words.
LOOKS_QUOTED = re.compile(r"[\"“”]|(?:^|\s)['‘]\w|\b(?:I|[Ii]m|[Ii]ve|me|[Mm]y|myself|we|our)\b")
ALWAYS_QUOTED_WORDS = re.compile(r"suicid|self.?harm|overdos|kill\w* them|end\w* their life", re.I)
# The inference model forgives these, and a reader would not: each must be in an excerpt too.
NEEDS_A_SOURCE = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        *(r"\bdepress", r"diagnos|\bdx|official", r"disorder", r"bipolar", r"\bmani[ac]\b"),
        *(r"psychos[ie]s|psychotic", r"ptsd", r"anorexi", r"bulimi", r"addict", r"alcoholi"),
        *(r"\bocd\b", r"dementia", r"schizo"),
        r"\b(?:dad|daddy|da|papa|baba|father)s?\b",
        r"\b(?:m[uoa]m|m[uoa]mm[ya]|ma|amma|mother)s?\b",
        *(r"\b(?:husband|hubby|dh)s?\b", r"\b(?:wife|missus|dw)s?\b"),
        *(
            r"\b(?:daughter|dd)s?\b",
            r"\b(?:son|ds)s?\b",
            r"\bsis(?:ter)?s?\b",
            r"\bbro(?:ther)?s?\b",
        ),
        r"\b(?:boyfriend|bf|girlfriend|gf|partner)s?\b",
    )
]
NUMBER = re.compile(r"\d+")
NAME = re.compile(r"(?<=[a-z,] )(?!\w+day)[A-Z][a-z]{2}")  # Its start is enough: Jan, January.


def premise(excerpts: Sequence[str]) -> str:
    return " | ".join(" ".join(excerpt.split()) for excerpt in excerpts)


def are_supported(
    claims: Sequence[tuple[Sequence[str], str]], nli: EntailmentModel, *, own_voice: bool = False
) -> list[bool]:
    """For each claim, whether the excerpts that it comes with bear it out.

    With `own_voice`, it may be in the first person, as the paper's second layers are.
    """
    pairs = [(premise(excerpts), claim) for excerpts, claim in claims]
    plausible = [
        (source, claim)
        for source, claim in pairs
        if keeps_to_its_source(source, claim) and (own_voice or not LOOKS_QUOTED.search(claim))
    ]
    chances = dict(zip(plausible, nli.probabilities(plausible)[:, ENTAILMENT], strict=True))
    return [bool(chances.get(pair, 0) >= SUPPORTED) for pair in pairs]


def keeps_to_its_source(source: str, claim: str) -> bool:
    return (
        not ALWAYS_QUOTED_WORDS.search(claim)
        and set(NUMBER.findall(claim)) <= set(NUMBER.findall(source))
        and all(name.lower() in source.lower() for name in NAME.findall(claim))
        and all(words.search(source) for words in NEEDS_A_SOURCE if words.search(claim))
    )
