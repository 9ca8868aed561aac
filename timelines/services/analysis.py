"""Analyses each post once and stores the result."""

import hashlib
from collections.abc import Sequence

import numpy as np
from django.db import transaction

from mhmonitor.jobs import services as jobs
from ml.analysis.results import PostAnalysis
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
    return f"{installed_models().bundle.version}-{hashlib.sha256(details.encode()).hexdigest()[:8]}"


def queue_analysis(client: Client) -> None:
    if CareRecord(client).posts.exists():
        jobs.enqueue(ANALYSIS_JOB, client.pk)


def queue_outdated_analyses() -> None:
    for client in Client.objects.all():
        if _outdated(client).exists():
            jobs.enqueue(ANALYSIS_JOB, client.pk)


def analyse_next_posts(client: Client, progress: Progress) -> bool:
    """Take one step, newest posts first, and say whether any remain."""
    from ml.analysis.analyser import analyse

    total, remaining = CareRecord(client).posts.count(), _outdated(client).count()
    posts = list(_outdated(client).in_order().reverse()[:POSTS_PER_STEP])
    results: list[PostAnalysis] = []
    for result in analyse([post.text for post in posts], installed_models().reader):
        results.append(result)
        progress(max(total - remaining, 0) + len(results), total)
    with transaction.atomic():
        _store(posts, results, analysis_version(client))
        if _outdated(client).exists():
            return True
        signals.analysed.send(Client, client=client)
    return False


def _outdated(client: Client) -> PostQuerySet:
    return CareRecord(client).posts.exclude(analysis__version=analysis_version(client))


def _store(posts: Sequence[Post], results: Sequence[PostAnalysis], version: str) -> None:
    # Locked, so that two workers replace a post's findings in turn and never double them.
    locked = Post.objects.filter(pk__in=[post.pk for post in posts]).order_by("pk")
    present = set(locked.select_for_update(no_key=True).values_list("pk", flat=True))
    pairs = [
        (post, result) for post, result in zip(posts, results, strict=True) if post.pk in present
    ]
    for model in (Analysis, Finding, Meanings):
        model.objects.filter(post__in=present).delete()
    Analysis.objects.bulk_create(
        Analysis(
            post=post,
            version=version,
            mood=result.mood,
            key_phrases=[[span.start, span.end] for span in result.key_phrases],
        )
        for post, result in pairs
    )
    findings = [
        Finding(
            post=post,
            start=f.span.start,
            end=f.span.end,
            topic=f.topic,
            status=f.status,
            score=f.score,
        )
        for post, result in pairs
        for f in result.findings
    ]
    meanings = [
        Meanings(
            post=post,
            spans=[[passage.span.start, passage.span.end] for passage in result.passages],
            vectors=np.array(
                [passage.meaning for passage in result.passages], np.float16
            ).tobytes(),
        )
        for post, result in pairs
        if result.passages
    ]
    Finding.objects.bulk_create(findings, batch_size=2000)
    Meanings.objects.bulk_create(meanings, batch_size=500)
