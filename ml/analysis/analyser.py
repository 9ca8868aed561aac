"""Analyses posts: one pass of the encoder feeds mood, topics, safety and key phrases."""

from collections.abc import Iterator, Sequence

import numpy as np

from ml.analysis.findings import ordinary_findings
from ml.analysis.key_phrases import key_phrases
from ml.analysis.language import is_english
from ml.analysis.reader import Reader, SentenceReading, softmax
from ml.analysis.results import Passage, PostAnalysis
from ml.analysis.safety import foreign_safety_findings, safety_findings


def analyse(texts: Sequence[str], reader: Reader) -> Iterator[PostAnalysis]:
    """One analysis per text, in order. Each depends on its own text alone."""
    for text, sentences in zip(texts, reader.read_all(texts), strict=True):
        yield interpret(text, sentences)


def interpret(text: str, sentences: Sequence[SentenceReading]) -> PostAnalysis:
    if not is_english(text):
        return PostAnalysis(None, [f for s in sentences for f in foreign_safety_findings(s, text)])
    mood, findings, phrases = _mood(sentences), [], []
    for sentence in sentences:
        findings += safety_findings(sentence, text, post_mood=mood, post_sentences=len(sentences))
        findings += [*ordinary_findings(sentence)]
        phrases += [*key_phrases(sentence, text)]
    passages = [Passage(sentence.span, sentence.meaning) for sentence in sentences]
    return PostAnalysis(mood, findings, phrases, passages)


def _mood(sentences: Sequence[SentenceReading]) -> float:
    if not sentences:
        return 0.0
    shares = softmax(np.array([sentence.salience for sentence in sentences]))
    return float(shares @ [sentence.mood for sentence in sentences])
