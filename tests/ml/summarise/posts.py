"""Invented posts for the summarisers' tests, one a day from 1 January 2025."""

from datetime import UTC, datetime, timedelta

from ml.analysis.analyser import analyse
from ml.analysis.changes import Change
from ml.analysis.results import Finding
from ml.analysis.topics import Status
from ml.summarise.summary import AnalysedPost
from ml.timeline import Span


def _at(day):
    return datetime(2025, 1, 1, tzinfo=UTC) + timedelta(day)


def post(day, text, topic=None, status=Status.PRESENT, mood=-0.5, **change):
    """With the finding that the test asks for."""
    findings = [Finding(Span(0, len(text)), topic, status, 0.95)] if topic else []
    return AnalysedPost(str(day), _at(day), text, mood, findings, Change(**change))


def analysed(models, *texts):
    """With the findings of the real model."""
    found = zip(texts, analyse(texts, models.reader), strict=True)
    return [
        AnalysedPost(
            str(day), _at(day), text, result.mood, result.findings, Change(), result.key_phrases
        )
        for day, (text, result) in enumerate(found)
    ]
