"""Decides which topics a sentence is about, and with what status."""

from collections.abc import Iterator

from ml.analysis.reader import SentenceReading
from ml.analysis.results import Finding
from ml.analysis.topics import ALWAYS_QUOTED, STATUSES, TOPICS, Status

LIKELY_TOPIC = 0.45
LIKELY_STATUS = 0.55

_TOPICS = list(TOPICS)


def ordinary_findings(sentence: SentenceReading) -> Iterator[Finding]:
    """The findings on every topic but those that the safety pass decides."""
    for column in (sentence.topics >= LIKELY_TOPIC).nonzero()[0]:
        if _TOPICS[column] not in ALWAYS_QUOTED:
            chances = sentence.statuses[column]
            status = (
                STATUSES[chances.argmax()] if chances.max() >= LIKELY_STATUS else Status.UNCLEAR
            )
            yield Finding(sentence.span, _TOPICS[column], status, float(sentence.topics[column]))
