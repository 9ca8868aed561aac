"""Takes an uploaded file through to stored posts, all or nothing."""

import hashlib
import uuid
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from typing import Any, cast

from django.core.files import File
from django.db import connection, transaction

from mhmonitor.audit import services as audit
from mhmonitor.jobs import services as jobs
from mhmonitor.jobs.models import Job
from ml.temporal.times import DateOrder
from ml.timeline import Period, Span
from timelines.importers import BadFileError, Export, ImportedPost, Options, read_export
from timelines.models import Client, Import, Label, Post, Source
from timelines.record import OpenRecord
from timelines.services.analysis import queue_analysis

IMPORT_JOB = "import"
STAGED = "external_id, fingerprint, posted_at, precision, day, text"


@transaction.atomic
def start_import(
    record: OpenRecord,
    *,
    source: Source,
    file: "File[Any]",
    complete_until: date,
    date_order: str = "",
    author: str = "",
) -> Import:
    upload = Import.objects.create(
        source=record.sources.get(pk=source.pk),
        uploaded_by=record.user,
        file=file,
        complete_until=complete_until,
        date_order=date_order,
        author=author,
    )
    record.audit("import.upload", upload)
    jobs.enqueue(IMPORT_JOB, record.client.pk, upload=str(upload.pk))
    return upload


def run_import(upload: Import, job: Job) -> None:
    if upload.state == Import.State.WAITING:
        order = cast(DateOrder | None, upload.date_order or None)
        options = Options(upload.source.client.zone, order, upload.author or None)
        try:
            with upload.file.open("rb") as file:
                export = read_export(file, options)
            _publish(upload, export, job)
        except BadFileError as error:
            refuse(upload, str(error))
    _delete_file(upload)


def refuse(upload: Import, problem: str) -> None:
    waiting = Import.objects.filter(pk=upload.pk, state=Import.State.WAITING)
    waiting.update(state=Import.State.REFUSED, problem=problem)
    _delete_file(upload)


def _delete_file(upload: Import) -> None:
    upload.file.delete(save=False)
    Import.objects.filter(pk=upload.pk).update(file="")


@transaction.atomic
def _publish(upload: Import, export: Export, job: Job) -> None:
    if not Import.objects.select_for_update().filter(pk=upload.pk, state=Import.State.WAITING):
        return
    client = upload.source.client
    # The lock makes a withdrawal wait for this import, or this import see the withdrawal.
    consents = upload.source.consents.in_force().select_for_update()
    windows = [Period(consent.posts_from, consent.posts_until) for consent in consents]
    posts = dict(_consented(client, windows, export))
    if not posts:
        raise BadFileError(
            "None of the file's posts has a date that the consent for this source covers."
        )
    added = _insert_new(upload, posts)
    labels = (label for key, pk in added.items() for label in _labels(pk, posts[key]))
    Label.objects.bulk_create(labels, batch_size=5000)

    export.skipped["already imported"] = len(posts) - len(added)
    # The file may hold only recent posts, so it vouches for nothing before its first.
    oldest = export.posts[0].posted_at(client.zone).date()
    newest = max(upload.complete_until, *(p.posted_at(client.zone).date() for p in posts.values()))
    clipped = [(max(w.first or oldest, oldest), min(w.last or newest, newest)) for w in windows]
    upload.covers = [[first, last] for first, last in clipped if first <= last]
    upload.state, upload.format = Import.State.PUBLISHED, export.format
    upload.added, upload.skipped = len(added), dict(+export.skipped)
    upload.save()
    if export.birth_date and not client.birth_date:
        client.birth_date = export.birth_date
        client.save(update_fields=["birth_date"])
    audit.record("import.publish", job=job, client_id=client.pk, on=upload)
    queue_analysis(client)


def _consented(
    client: Client, windows: list[Period], export: Export
) -> Iterator[tuple[uuid.UUID, ImportedPost]]:
    """The posts that may be stored, by fingerprint. The rest are counted as skipped."""
    tomorrow = client.today + timedelta(1)
    repeats: Counter[bytes] = Counter()
    for post in export.posts:
        day = post.posted_at(client.zone).date()
        if day > tomorrow:
            export.skipped["dated in the future"] += 1
        elif not any(day in window for window in windows):
            export.skipped["outside the consented dates"] += 1
        else:
            content = _content_hash(post)
            repeats[content] += 1  # The same words at the same time can be two real messages.
            digest = hashlib.blake2b(b"%b%d" % (content, repeats[content]), digest_size=16)
            yield uuid.UUID(bytes=digest.digest()), post


def _content_hash(post: ImportedPost) -> bytes:
    written = post.written
    if isinstance(written, datetime) and written.tzinfo:
        written = written.astimezone(UTC)
    return hashlib.blake2b(f"{written.isoformat()}\n{post.text}".encode(), digest_size=16).digest()


def _insert_new(upload: Import, posts: dict[uuid.UUID, ImportedPost]) -> dict[uuid.UUID, int]:
    """Stage the rows by COPY, then publish those that are new. Returns their keys."""
    source, table = upload.source, Post._meta.db_table
    zone = source.client.zone
    with connection.cursor() as cursor:
        cursor.execute(f"CREATE TEMP TABLE staged AS SELECT {STAGED} FROM {table} WITH NO DATA")
        with cursor.copy(f"COPY staged ({STAGED}) FROM STDIN") as copy:
            for fingerprint, post in posts.items():
                moment = post.posted_at(zone)
                copy.write_row(
                    [post.id, fingerprint, moment, post.precision, moment.date(), post.text]
                )
        cursor.execute(
            f"""INSERT INTO {table} (client_id, source_id, imported_in_id, {STAGED})
                SELECT %s, %s, %s, {STAGED} FROM staged ORDER BY ctid
                ON CONFLICT DO NOTHING RETURNING fingerprint, id""",
            [source.client_id, source.pk, upload.pk],
        )
        added = dict(cursor.fetchall())
        cursor.execute("DROP TABLE staged")
    return added


def _labels(post_id: int, post: ImportedPost) -> Iterator[Label]:
    def label(kind: Label.Kind, span: Span, holds: bool = True) -> Label:
        return Label(
            post_id=post_id,
            kind=kind,
            start=span.start,
            end=span.end,
            holds=holds,
            origin=Label.Origin.FILE,
        )

    for kind, holds in [(Label.Kind.SWITCH, post.switch), (Label.Kind.ESCALATION, post.escalation)]:
        if holds is not None:
            yield label(kind, Span(0, len(post.text)), holds)
    yield from (label(Label.Kind.KEY_PHRASE, span) for span in post.key_phrases)
