"""Checks generated sentences against the excerpts that they were written from."""

import re
from collections.abc import Sequence

from ml.runtime.nli import ENTAILMENT, EntailmentModel
from ml.summarise.people import WORD, named_in
from ml.temporal.events.first_names import FIRST_NAMES

SUPPORTED = 0.96  # least probability of entailment

# Only the client's own words may look like the client's words.
LOOKS_QUOTED = re.compile(r"[\"“”]|(?:^|\s)['‘]\w|\b(?:I|[Ii]m|[Ii]ve|me|[Mm]y|myself|we|our)\b")
ALWAYS_QUOTED_WORDS = re.compile(
    r"suicid|self.?harm|overdos|\b(?:kill|cut|hurt|harm)\w* (?:them|my|him|her)sel"
    r"|end\w* (?:their|my|his|her) (?:own )?life|(?:want|wish|hop|pray)\w* (?:to die|for death)",
    re.IGNORECASE,
)
# The inference model forgives these, and a reader would not: each must be in an excerpt too.
NEEDS_A_SOURCE = [
    re.compile(rf"\b(?:{alike})", re.IGNORECASE)
    for alike in r"""
        depress  (?:mis|un)?diagnos|dx|official  disorder  bipolar  mani[ac]\b  psycho(?:sis|tic)
        c?ptsd  anorexi  bulimi  addict  alcoholi[cs]  ocd\b  dementia  schizo
        (?:dad|daddy|da|papa|baba|father)s?\b  (?:m[uoa]m|m[uoa]mm[ya]|ma|amma|mother)s?\b
        (?:husband|hubby|dh)s?\b  (?:wife|missus|dw)s?\b  (?:daughter|dd)s?\b  (?:son|ds)s?\b
        sis(?:ter)?s?\b  bro(?:ther)?s?\b  (?:boyfriend|bf|girlfriend|gf|partner)s?\b
    """.split()
]
SUBJECT = re.compile(r"\b(?:(?P<other>s?he)|i|im|ive|we|me)\b|[.!?]", re.IGNORECASE)
NUMBER = re.compile(r"\d+")
# Not days or months, which are often shortened in a post.
CAPITALISED = re.compile(r"(?<=[a-z,] )(?!\w+(?:day|uary|ember|ober|stmas)\b)[A-Z][a-z]+")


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
    names = {*map(str.lower, CAPITALISED.findall(claim)), *named_in(claim, FIRST_NAMES)}
    return (
        not ALWAYS_QUOTED_WORDS.search(claim)
        and set(NUMBER.findall(claim)) <= set(NUMBER.findall(source))
        and not _takes_anothers_deed(source, claim)
        and names <= set(WORD.findall(source.lower()))
        and all(words.search(source) for words in NEEDS_A_SOURCE if words.search(claim))
    )


def _takes_anothers_deed(source: str, claim: str) -> bool:
    """Whether the claim opens with a verb that the source gives only to a he or a she."""
    verb = next(iter(WORD.findall(claim.lower())), "")
    uses = [found for found in WORD.finditer(source.lower()) if found[0] == verb]
    subjects = [[*SUBJECT.finditer(source, 0, use.start())][-1:] for use in uses]
    auxiliary = verb in ("was", "had", "did", "could", "still", "their")
    return bool(uses) and not auxiliary and all(last and last[0]["other"] for last in subjects)
