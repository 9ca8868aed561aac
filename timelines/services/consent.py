from collections.abc import Iterable
from datetime import date, datetime, time

from django.db import transaction
from django.db.models.functions import Now

from timelines.models import Consent, Source
from timelines.record import OpenRecord
from timelines.services.analysis import queue_analysis
from timelines.services.importing import refuse


@transaction.atomic
def record_consent(
    record: OpenRecord,
    *,
    purposes: Iterable[str],
    granted_on: date,
    sources: Iterable[Source] = (),
    new_source: str = "",
    posts_from: date | None = None,
    posts_until: date | None = None,
    expires_on: date | None = None,
) -> None:
    """One consent for each purpose, so that each can be withdrawn alone."""
    client = record.client
    covered = list(sources)
    if new_source:
        source, _ = client.sources.get_or_create(
            name__iexact=new_source, defaults={"name": new_source}
        )
        covered.append(source)
    for purpose in purposes:
        consent = client.consents.create(
            purpose=purpose,
            posts_from=posts_from,
            posts_until=posts_until,
            granted_at=datetime.combine(granted_on, time.min, client.zone),
            expires_at=expires_on and datetime.combine(expires_on, time.max, client.zone),
            recorded_by=record.user,
        )
        consent.sources.set(covered)
        record.audit("consent.record", consent)
    queue_analysis(record.client)


@transaction.atomic
def withdraw_consent(record: OpenRecord, consent: Consent) -> None:
    if record.client.consents.filter(pk=consent.pk, withdrawn_at=None).update(withdrawn_at=Now()):
        record.audit("consent.withdraw", consent)
        for upload in record.imports.exclude(file="").exclude(source__in=record.sources):
            refuse(upload, "Consent was withdrawn before it was read.")
        queue_analysis(record.client)
