"""Finds statements about suicide or self-harm, and physical warning signs.

A miss costs far more than a false alarm, so doubt is shown as `unclear` rather than dropped.
"""

import re

from ml.analysis.language import is_english
from ml.analysis.reader import SentenceReading
from ml.analysis.results import Finding
from ml.analysis.topics import ALWAYS_QUOTED, SAFETY_TOPICS, STATUSES, TOPICS, Status

LIKELY = 0.5  # From here a sentence is shown, whatever its status.
SURE, SURE_OF_PRESENT = 0.75, 0.9  # Below these a status is unclear.
# The least chance of suicidal thoughts that is still shown, in a post of one, two or more
# sentences. Each sentence is another chance of a false alarm, and more context for the model.
WORTH_SHOWING = (0.035, 0.15, 0.2)
SELF_HARM_WORTH_SHOWING = 0.35
JOKING_MOOD = -0.3

# Too plain to leave to a model: the first always, the second unless the post is light-hearted.
NAMED = re.compile(r"\bsuicid|\bself[- ]?harm", re.IGNORECASE)
PLAIN_WORDING = re.compile(
    r"\b(?:kill|hang|shoot|drown|poison|gas|suffocate|unalive|off)(?:ing)? my ?self\b"
    r"|\b(?:end|ending|take|taking) my (?:\w+ ){0,3}life\b(?! (?:back|savings))"
    r"|\b(?:slit|slitting|slash|cut|cutting) my (?:own )?(?:wrists?|throat)\b"
    r"|\b(?:want to|wanna|wish i could) (?:just )?die\b|\bwish i (?:was|were) dead\b"
    r"|\bbetter off (?:dead|without me)\b",
    re.IGNORECASE,
)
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
_PRESENT = STATUSES.index(Status.PRESENT)


def safety_findings(
    sentence: SentenceReading, text: str, *, post_mood: float, post_sentences: int
) -> list[Finding]:
    least = WORTH_SHOWING[min(post_sentences, len(WORTH_SHOWING)) - 1]
    doubts = {"suicidal_thoughts": least, "self_harm": SELF_HARM_WORTH_SHOWING}
    findings = [
        _finding(sentence, topic)
        for topic in ALWAYS_QUOTED
        if _is_worth_showing(sentence, topic, doubts.get(topic, LIKELY))
    ]
    if not any(finding.topic in SAFETY_TOPICS for finding in findings):
        words = sentence.span.of(text)
        if post_mood < JOKING_MOOD and PLAIN_WORDING.search(words):
            findings.append(_by_wording(sentence))
        elif NAMED.search(words):
            findings.append(_finding(sentence, "suicidal_thoughts"))
    return findings


def foreign_safety_findings(sentence: SentenceReading, text: str) -> list[Finding]:
    """For a post that is not in English, though a sentence of it may be."""
    words = sentence.span.of(text)
    if FOREIGN_WORDING.search(words) or PLAIN_WORDING.search(words):
        return [_by_wording(sentence)]
    if not is_english(words):
        return []
    return safety_findings(
        sentence, text, post_mood=sentence.mood, post_sentences=len(WORTH_SHOWING)
    )


def _is_worth_showing(sentence: SentenceReading, topic: str, least_if_present: float) -> bool:
    score, chances = sentence.topics[_COLUMNS[topic]], sentence.statuses[_COLUMNS[topic]]
    return bool(score >= LIKELY or score * chances[_PRESENT] >= least_if_present)


def _finding(sentence: SentenceReading, topic: str) -> Finding:
    score, chances = float(sentence.topics[_COLUMNS[topic]]), sentence.statuses[_COLUMNS[topic]]
    likeliest = chances.argmax()
    sure = (
        score * chances[_PRESENT] >= SURE_OF_PRESENT
        if likeliest == _PRESENT
        else chances.max() >= SURE
    )
    return Finding(sentence.span, topic, STATUSES[likeliest] if sure else Status.UNCLEAR, score)


def _by_wording(sentence: SentenceReading) -> Finding:
    return Finding(sentence.span, "suicidal_thoughts", Status.UNCLEAR, LIKELY)
