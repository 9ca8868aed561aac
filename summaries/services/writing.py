"""Writes and stores a client's summaries."""

import hashlib
from collections import defaultdict
from dataclasses import asdict
from datetime import timedelta

from django.db import transaction
from django.db.models import Count, Max
from django.db.models.functions import Now
from django.utils import timezone

from mhmonitor.audit import services as audit
from mhmonitor.jobs import services as jobs
from mhmonitor.jobs.models import Job
from ml.analysis.results import Finding
from ml.errors import ExplainedError
from ml.summarise import prompts
from ml.summarise import summary as plain
from ml.summarise.systems import DEFAULT, TRAINED_SYSTEMS, Summariser, Variant
from ml.timeline import Progress
from summaries.models import TIMELINE, Checkpoint, Evidence, Sentence, Summary
from summaries.scope import FEW_POSTS, Scope
from summaries.services.training import checkpoint_files
from timelines.course import moments
from timelines.events import recorded_events
from timelines.installed_models import installed_models
from timelines.models import Client, Label
from timelines.models.posts import PostQuerySet
from timelines.record import CareRecord, OpenRecord
from timelines.studies import phrase_examples

SUMMARY_JOB = "summary"
SUMMARIES_TO_REUSE = 8
KEPT_UNSIGNED = timedelta(90)
KEPT_FOR_OPEN_PAGES = timedelta(1)  # Someone may be editing a sentence of the one before.


def latest_summary(record: CareRecord, scope: Scope, system: str = DEFAULT) -> Summary | None:
    summaries = Summary.objects.filter(system=system, **scope.columns).visible_in(record)
    if system in TRAINED_SYSTEMS:
        summaries = summaries.filter(checkpoint__in=Checkpoint.objects.consented())
    return summaries.defer("raw", "drafts").order_by("created_at").last()


def fingerprint(record: CareRecord, scope: Scope) -> str:
    """Differs whenever a new summary would be made from something else."""
    posts = scope.posts(record).filter(analysis__isnull=False)
    versions = posts.values_list("analysis__version", flat=True).distinct()
    labels = record.labels.filter(post__in=posts).exclude(kind=Label.Kind.SEEN)
    rulings = record.event_rulings.filter(post__in=posts).values_list(
        "pk", "holds", "earliest", "latest"
    )
    state = (
        posts.key(),
        scope.is_latest(record),
        sorted(versions),
        labels.aggregate(Count("pk"), Max("pk")),
        sorted(rulings),
    )
    return hashlib.sha256(repr(state).encode()).hexdigest()


@transaction.atomic
def request_summary(record: OpenRecord, scope: Scope, system: str = DEFAULT) -> None:
    record.audit("summary.request", _queue(record.client, scope, system))


def keep_up_to_date(client: Client, **_: object) -> None:
    """Have the summary of the new posts ready before anyone asks for it."""
    record = CareRecord(client)
    scope = Scope.new_in(record)
    if scope.posts(record).count() > FEW_POSTS:
        summary = latest_summary(record, scope)
        if not summary or summary.fingerprint != fingerprint(record, scope):
            _queue(client, scope, DEFAULT)


def write_summary(
    record: CareRecord, scope: Scope, system: str, job: Job, progress: Progress
) -> None:
    # Taken first: a change made while we read then marks the summary as outdated.
    summary = Summary(client=record.client, fingerprint=fingerprint(record, scope), **scope.columns)
    if not (posts := _analysed_posts(record, scope.posts(record))):
        return
    events = [recorded.event for recorded in recorded_events(record) if not recorded.rejected]
    summary.checkpoint = Checkpoint.objects.current(system)
    examples = [] if system == DEFAULT else phrase_examples()
    with checkpoint_files(summary.checkpoint) as files:
        summariser = Summariser(
            posts,
            events,
            installed_models(),
            files,
            examples,
            _drafts(record),
            scope.is_latest(record),
        )
        result = summariser.checked(Variant(system), progress)
    inputs = {int(post.id) for post in posts}
    for event in events:  # An event told of in this period may be dated by a post outside it.
        if event.evidence and int(event.evidence[0][0]) in inputs:
            inputs |= {int(post_id) for post_id, _ in event.evidence}
    with transaction.atomic():
        if not inputs <= set(record.posts.values_list("pk", flat=True)):
            raise ExplainedError("Consent changed while the summary was being written.")
        if not scope.after_review or scope == Scope.new_in(record):  # Else it was just reviewed.
            _forget_older(record, scope, system)
            _store(summary, inputs, result)
            audit.record("summary.write", job=job, client_id=record.client.pk, on=summary)


def _queue(client: Client, scope: Scope, system: str) -> Job:
    if scope.after_review:
        return jobs.enqueue(SUMMARY_JOB, client.pk, system=system, posts="new")
    ends = (scope.period.first, scope.period.last)
    first, last = (day.isoformat() if day else None for day in ends)
    return jobs.enqueue(SUMMARY_JOB, client.pk, system=system, first=first, last=last)


def _drafts(record: CareRecord) -> dict[str, plain.Draft]:
    recent = Summary.objects.visible_in(record).order_by("-created_at")[:SUMMARIES_TO_REUSE]
    return {k: v for drafts in recent.values_list("drafts", flat=True) for k, v in drafts.items()}


def _analysed_posts(record: CareRecord, posts: PostQuerySet) -> list[plain.AnalysedPost]:
    moment_of = {moment.post_id: moment for moment in moments(record) if moment.analysed}
    findings: dict[tuple[int, bool], list[Finding]] = defaultdict(list)
    for finding in record.findings_and_dismissed.filter(post__in=posts).order_by("pk").iterator():
        findings[finding.post_id, finding.dismissed].append(finding.plain())
    return [
        plain.AnalysedPost(
            id=str(post.pk),
            posted_at=post.posted_at.astimezone(record.client.zone),
            text=post.text,
            mood=moment.mood,
            findings=findings[post.pk, False],
            change=moment.change,
            dismissed=findings[post.pk, True],
        )
        for post in posts.in_order().iterator()
        if (moment := moment_of.get(post.pk))
    ]


def _forget_older(record: CareRecord, scope: Scope, system: str) -> None:
    earlier = Summary.objects.filter(client=record.client, system=system, **scope.columns)
    older = earlier.filter(pk__in=earlier.order_by("-created_at")[1:].values("pk"))
    older.filter(created_at__lt=Now() - KEPT_FOR_OPEN_PAGES).delete()
    # Not the one that the page opens on, which a client who has stopped posting still needs.
    others = Summary.objects.filter(client=record.client).exclude(**Scope.new_in(record).columns)
    others.filter(created_at__lt=Now() - KEPT_UNSIGNED).delete()


def _store(summary: Summary, inputs: set[int], result: plain.Summary) -> None:
    models = installed_models()
    summary.made_with = models.names
    if result.system == DEFAULT:
        summary.made_with = models.names | {
            "prompts": prompts.describe(models.language_model_choice)
        }
    summary.system, summary.notes, summary.drafts = result.system, result.notes, result.drafts
    summary.raw, summary.created_at = asdict(result.raw), timezone.now()
    summary.save(force_insert=True)
    link = Summary.posts.through
    link.objects.bulk_create((link(summary=summary, post_id=pk) for pk in inputs), batch_size=5000)
    for section, sentences in [*result.sections.items(), (TIMELINE, result.timeline)]:
        for sentence in sentences:
            _store_sentence(summary, section, sentence)


def _store_sentence(summary: Summary, section: str, sentence: plain.Sentence) -> None:
    stored = Sentence.objects.create(
        summary=summary,
        section=section,
        subject=sentence.subject,
        text=sentence.text,
        when=sentence.when,
        recurrence=sentence.recurrence,
        origin=sentence.origin,
    )
    Evidence.objects.bulk_create(
        Evidence(
            sentence=stored,
            post_id=int(link.post.id),
            start=link.span.start,
            end=link.span.end,
            quote=link.quote,
        )
        for link in sentence.evidence
    )
