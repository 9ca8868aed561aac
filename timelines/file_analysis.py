"""Analyses exported files in memory, with the same models and rules as stored posts get."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ml.analysis.analyser import analyse
from ml.analysis.changes import MoodPoint, find_changes
from ml.analysis.results import PostAnalysis
from ml.summarise.summary import AnalysedPost
from ml.temporal.events import Event, assemble_events
from ml.temporal.reading import read_dates
from ml.temporal.times import TimeExpression
from ml.timeline import Progress
from timelines.importers import Export, Options
from timelines.installed_models import installed_models


@dataclass(frozen=True)
class AnalysedFile:
    posts: list[AnalysedPost]
    times: list[list[TimeExpression]]  # for each post
    events: list[Event]


def analyse_exports(
    exports: Sequence[Export], options: Options, progress: Progress
) -> Iterator[AnalysedFile]:
    """One result per export. The encoder runs on from file to file without a pause."""
    texts = [post.text for export in exports for post in export.posts]
    results = enumerate(analyse(texts, installed_models().reader), 1)
    for export in exports:
        analyses = []
        for _, (done, analysis) in zip(export.posts, results, strict=False):
            analyses.append(replace(analysis, passages=()))  # Only search needs the vectors.
            progress(done, len(texts))
        yield _with_events(_with_changes(export, analyses, options), export, options)


def _with_events(posts: list[AnalysedPost], export: Export, options: Options) -> AnalysedFile:
    finder, order = installed_models().event_finder, options.date_order or "mdy"
    dates = [read_dates(post, finder, export.birth_date, order) for post in posts]
    mentions = [
        (post.id, post.day, mention)
        for post, found in zip(posts, dates, strict=True)
        for mention in found.mentions
    ]
    return AnalysedFile(posts, [found.times for found in dates], assemble_events(mentions))


def _with_changes(
    export: Export, analyses: Sequence[PostAnalysis], options: Options
) -> list[AnalysedPost]:
    rows = [
        (post, post.posted_at(options.timezone), analysis)
        for post, analysis in zip(export.posts, analyses, strict=True)
    ]
    changes = find_changes(
        [MoodPoint(at.date(), found.mood, post.switch, post.escalation) for post, at, found in rows]
    )
    return [
        AnalysedPost(
            id=post.id,
            posted_at=at,
            text=post.text,
            mood=found.mood,
            findings=found.findings,
            change=change,
            key_phrases=post.key_phrases or found.key_phrases,
            given_phrases=post.key_phrases or None,
        )
        for (post, at, found), change in zip(rows, changes, strict=True)
    ]
