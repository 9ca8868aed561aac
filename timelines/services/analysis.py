"""Analyses each post once and stores the result."""

import hashlib
from dataclasses import asdict, astuple
from typing import Any, cast

import numpy as np
from django.db import transaction
from django.db.models import Model

from mhmonitor.jobs import services as jobs
from ml.analysis.analyser import analyse
from ml.analysis.results import PostAnalysis
from ml.temporal.reading import read_dates
from ml.temporal.times import DateOrder
from ml.timeline import Post as PlainPost
from ml.timeline import Progress
from timelines import signals
from timelines.installed_models import installed_models
from timelines.models import Analysis, Client, Finding, Meanings, Post
from timelines.models.posts import PostQuerySet
from timelines.record import CareRecord

ANALYSIS_JOB = "analysis"
POSTS_PER_STEP = 1000


def analysis_version(client: Client) -> str:
    """Changes with the models, and with any detail that decides how this client's posts read."""
    details = f"{client.birth_date} {client.timezone} {client.date_order}"
    digest, models = hashlib.sha256(details.encode()).hexdigest()[:8], installed_models()
    return f"{models.bundle.version}-{models.event_finder.version}-{digest}"


def queue_analysis(client: Client) -> None:
    if CareRecord(client).posts.exists():
        jobs.enqueue(ANALYSIS_JOB, client.pk)


def queue_outdated_analyses() -> None:
    for client in Client.objects.all():
        if _outdated(client).exists():
            jobs.enqueue(ANALYSIS_JOB, client.pk)


def analyse_next_posts(client: Client, progress: Progress) -> bool:
    """Take one step, newest posts first, and say whether any remain."""
    total, remaining = CareRecord(client).posts.count(), _outdated(client).count()
    posts = list(_outdated(client).in_order().reverse()[:POSTS_PER_STEP])
    results: list[PostAnalysis] = []
    for result in analyse([post.text for post in posts], installed_models().reader):
        results.append(result)
        progress(max(total - remaining, 0) + len(results), total)
    version = analysis_version(client)
    rows = [_rows(client, post, found, version) for post, found in zip(posts, results, strict=True)]
    with transaction.atomic():
        _store(dict(zip((post.pk for post in posts), rows, strict=True)))
        client.refresh_from_db()
        if _outdated(client).exists():
            return True
        signals.analysed.send(Client, client=client)
    return False


def _outdated(client: Client) -> PostQuerySet:
    return CareRecord(client).posts.exclude(analysis__version=analysis_version(client))


def _rows(client: Client, post: Post, result: PostAnalysis, version: str) -> list[Model]:
    plain = PlainPost(str(post.pk), post.posted_at.astimezone(client.zone), post.text)
    order = cast(DateOrder, client.date_order)
    dates = read_dates(plain, installed_models().event_finder, client.birth_date, order)
    rows: list[Model] = [
        Analysis(
            post=post,
            version=version,
            mood=result.mood,
            key_phrases=[astuple(span) for span in result.key_phrases],
            event_mentions=[mention.to_json() for mention in dates.mentions] or None,
        )
    ]
    rows += [
        Finding(
            post=post,
            **asdict(found.span),
            topic=found.topic,
            status=found.status,
            score=found.score,
        )
        for found in result.findings
    ]
    if result.passages:
        vectors = np.array([passage.meaning for passage in result.passages], np.float16)
        spans = [astuple(passage.span) for passage in result.passages]
        rows.append(Meanings(post=post, spans=spans, vectors=vectors.tobytes()))
    return rows


def _store(rows_by_post: dict[int, list[Model]]) -> None:
    # Locked, so that two workers replace a post's findings in turn and never double them.
    locked = Post.objects.filter(pk__in=rows_by_post).order_by("pk").select_for_update(no_key=True)
    present = list(locked.values_list("pk", flat=True))
    rows = [row for pk in present for row in rows_by_post[pk]]
    for model in (Analysis, Finding, Meanings):
        model.objects.filter(post__in=present).delete()
        own: list[Any] = [row for row in rows if isinstance(row, model)]
        model.objects.bulk_create(own, batch_size=1000)
