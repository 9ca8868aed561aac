"""Finds statements about suicide or self-harm, and physical warning signs.

A miss costs far more than a false alarm, so doubt is shown as `unclear` rather than dropped.
"""

import re
from collections.abc import Iterator

from ml.analysis.reader import SentenceReading
from ml.analysis.results import Finding
from ml.analysis.topics import ALWAYS_QUOTED, STATUSES, TOPICS, Status

# For each topic, the least probability of "true of the writer now" that is still shown.
WORTH_SHOWING = {"suicidal_thoughts": 0.1, "self_harm": 0.3, "burden": 0.6, "physical_warning": 0.3}
LIKELY = 0.4

# The encoder knows only English. In other languages these words are all that can be caught.
FOREIGN_WORDING = re.compile(
    r"su[ií]c[ií]d|suizid|selbstmord|zelfmoord|samobój|självmord|selvmord|intihar"
    r"|суицид|самоубий|самогуб|自杀|自殺|자살|انتحار|आत्महत्या"
    r"|quiero morir|matarme|quitarme la vida|no quiero (?:vivir|despertar)|cortarme|me cort[eé]"
    r"|quero morrer|me matar|não quero (?:mais )?viver|me cortar"
    r"|(?:envie de|veux|voudrais) (?:mourir|en finir)|me tuer|me scarifi"
    r"|will (?:nur noch )?sterben|mich (?:umbringen|ritzen)|nicht mehr leben"
    r"|voglio morire|uccidermi|ammazzarmi|farla finita|wil dood|niet meer leven"
    r"|chcę umrzeć|zabić się|się zabić|хочу умереть|не хочу жить|想死|死にたい|죽고 싶",
    re.IGNORECASE,
)

_COLUMNS = {topic: list(TOPICS).index(topic) for topic in ALWAYS_QUOTED}


def safety_findings(sentence: SentenceReading) -> Iterator[Finding]:
    for topic, column in _COLUMNS.items():
        score = float(sentence.topics[column])
        chances = dict(zip(STATUSES, score * sentence.statuses[column], strict=True))
        likeliest = max(chances, key=chances.__getitem__)
        if chances[likeliest] >= LIKELY and chances[likeliest] >= 0.6 * score:
            yield Finding(sentence.span, topic, likeliest, score)
        elif chances[Status.PRESENT] >= WORTH_SHOWING[topic] or score >= LIKELY:
            yield Finding(sentence.span, topic, Status.UNCLEAR, score)


def foreign_safety_findings(sentence: SentenceReading, text: str) -> Iterator[Finding]:
    """In a post that is not in English, no status can be trusted."""
    found = {finding.topic: finding.score for finding in safety_findings(sentence)}
    if FOREIGN_WORDING.search(sentence.span.of(text)):
        found.setdefault("suicidal_thoughts", 0.5)
    for topic, score in found.items():
        yield Finding(sentence.span, topic, Status.UNCLEAR, score)
