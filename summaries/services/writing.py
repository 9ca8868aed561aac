"""Writes and stores a client's summaries."""

import hashlib
from collections import defaultdict

from django.db import transaction
from django.db.models import Count, Max

from mhmonitor.audit import services as audit
from mhmonitor.jobs import services as jobs
from mhmonitor.jobs.models import Job
from ml.errors import ExplainedError
from ml.summarise import grounded
from ml.summarise import summary as plain
from ml.timeline import Period, Progress
from summaries.models import TIMELINE, Evidence, Sentence, Summary, SummaryQuerySet
from timelines.course import moments
from timelines.events import recorded_events
from timelines.installed_models import installed_models
from timelines.models import Client, Label
from timelines.record import CareRecord, OpenRecord

SUMMARY_JOB = "summary"


def latest_summary(record: CareRecord, period: Period) -> Summary | None:
    return _of_period(period).visible_in(record).order_by("created_at").last()


def fingerprint(record: CareRecord, period: Period) -> str:
    """Differs whenever a new summary would be made from something else."""
    posts = record.posts.within(period).filter(analysis__isnull=False)
    analyses = posts.values_list("analysis__version").annotate(Count("pk"), Max("pk"))
    labels = record.labels.filter(post__in=posts).exclude(kind=Label.Kind.SEEN)
    rulings = record.event_rulings.filter(post__in=posts).values_list(
        "pk", "holds", "earliest", "latest"
    )
    state = (sorted(analyses), labels.aggregate(Count("pk"), Max("pk")), sorted(rulings))
    return hashlib.sha256(repr(state).encode()).hexdigest()


@transaction.atomic
def request_summary(record: OpenRecord, period: Period) -> None:
    record.audit("summary.request", _queue(record.client, period))


def keep_up_to_date(client: Client, **_: object) -> None:
    """Have the summary of all posts ready before anyone asks for it."""
    record = CareRecord(client)
    summary = latest_summary(record, Period())
    if not summary or summary.fingerprint != fingerprint(record, Period()):
        _queue(client, Period())


def write_summary(client: Client, period: Period, job: Job, progress: Progress) -> None:
    record = CareRecord(client)
    # Taken first: a change made while we read then marks the summary as outdated.
    made_from = fingerprint(record, period)
    posts = _analysed_posts(record, period)
    if posts:
        events = [recorded.event for recorded in recorded_events(record) if not recorded.rejected]
        result = grounded.summarise(posts, events, installed_models(), progress)
        inputs = {int(post.id) for post in posts}
        for event in events:  # An event told of in this period may be dated by a post outside it.
            if event.evidence and int(event.evidence[0][0]) in inputs:
                inputs |= {int(post_id) for post_id, _ in event.evidence}
        with transaction.atomic():
            summary = _store(record, period, inputs, result, made_from)
            audit.record("summary.write", job=job, client_id=client.pk, on=summary)


def _of_period(period: Period) -> SummaryQuerySet:
    return Summary.objects.filter(first_day=period.first, last_day=period.last)


def _queue(client: Client, period: Period) -> Job:
    first, last = (day.isoformat() if day else None for day in (period.first, period.last))
    return jobs.enqueue(SUMMARY_JOB, client.pk, first=first, last=last)


def _analysed_posts(record: CareRecord, period: Period) -> list[plain.AnalysedPost]:
    posts = record.posts.within(period)
    moment_of = {moment.post_id: moment for moment in moments(record) if moment.analysed}
    findings = defaultdict(list)
    for finding in record.findings.filter(post__in=posts).order_by("pk").iterator():
        findings[finding.post_id].append(finding.plain())
    return [
        plain.AnalysedPost(
            id=str(post.pk),
            posted_at=post.posted_at.astimezone(record.client.zone),
            text=post.text,
            mood=moment.mood,
            findings=findings[post.pk],
            change=moment.change,
        )
        for post in posts.in_order().iterator()
        if (moment := moment_of.get(post.pk))
    ]


def _store(
    record: CareRecord,
    period: Period,
    inputs: set[int],
    result: plain.Summary,
    made_from: str,
) -> Summary:
    if not inputs <= set(record.posts.values_list("pk", flat=True)):
        raise ExplainedError("Consent changed while the summary was being written.")
    _of_period(period).filter(client=record.client).delete()
    models = installed_models()
    summary = Summary.objects.create(
        client=record.client,
        first_day=period.first,
        last_day=period.last,
        fingerprint=made_from,
        system=result.system,
        made_with={
            "analysis": models.bundle.version,
            "writing": models.language_model_name,
            "checking": models.nli_model_name,
        },
        raw=result.raw,
        notes=result.notes,
    )
    link = Summary.posts.through
    link.objects.bulk_create((link(summary=summary, post_id=pk) for pk in inputs), batch_size=5000)
    for section, sentences in [*result.sections.items(), (TIMELINE, result.timeline)]:
        for sentence in sentences:
            _store_sentence(summary, section, sentence)
    return summary


def _store_sentence(summary: Summary, section: str, sentence: plain.Sentence) -> None:
    stored = Sentence.objects.create(
        summary=summary,
        section=section,
        subject=sentence.subject,
        text=sentence.text,
        when=sentence.when,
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
