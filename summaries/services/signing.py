"""Freezes a case note under a clinician's name."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from summaries.brief import Brief
from summaries.case_note import case_note, digest
from summaries.models import SignedNote
from timelines.models import Client
from timelines.record import OpenRecord
from timelines.services.reviews import PageOutdatedError, mark_reviewed

DOUBLE_CLICK = timedelta(minutes=1)


@transaction.atomic
def sign_off(record: OpenRecord, brief: Brief, shown: str) -> SignedNote:
    """`shown` is the digest of the note that the clinician read. Signing reviews its posts too."""
    Client.objects.select_for_update(no_key=True).get(pk=record.client.pk)
    notes = SignedNote.objects.visible_in(record)
    recent = notes.filter(signed_at__gt=timezone.now() - DOUBLE_CLICK)
    if just_signed := recent.filter(signer=record.user, digest=shown).first():
        return just_signed
    inputs, note = brief.inputs, case_note(brief)
    if digest(note) != shown:
        raise PageOutdatedError("The note changed after it was shown. Read it again first.")
    if brief.obstacle:
        raise PageOutdatedError(brief.obstacle)
    note["signer"] = record.user.name
    signed = SignedNote.objects.create(
        client=record.client, content=note, digest=shown, signer=record.user
    )
    lines = [line for part in note["parts"] for line in part["lines"]]
    signed.posts.add(*inputs, *(cited["post"] for line in lines for cited in line["evidence"]))
    record.audit("note.sign", signed)
    mark_reviewed(record, brief.posts, note["posts_key"])
    return signed
