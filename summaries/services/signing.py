"""Freezes a case note under a clinician's name."""

from django.db import transaction

from summaries.brief import Brief
from summaries.case_note import case_note, digest
from summaries.models import SignedNote
from timelines.record import OpenRecord
from timelines.services.reviews import PageOutdatedError, mark_reviewed


@transaction.atomic
def sign_off(record: OpenRecord, brief: Brief, shown: str) -> SignedNote:
    """`shown` is the digest of the note that the clinician read. Signing reviews its posts too."""
    note = case_note(brief)
    if digest(note) != shown:
        raise PageOutdatedError("The note changed after it was shown. Read it again first.")
    if brief.obstacle:
        raise PageOutdatedError(brief.obstacle)
    note["signer"] = record.user.name
    signed = SignedNote.objects.create(client=record.client, content=note, signer=record.user)
    signed.posts.add(*brief.inputs)
    record.audit("note.sign", signed)
    mark_reviewed(record, brief.posts, note["posts_key"])
    return signed
