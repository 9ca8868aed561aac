"""A clinician's own wording. No edit is overwritten, so two people cannot lose each other's."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models.functions import Now

from summaries.models import Edit, EditEvidence, Evidence, Sentence
from summaries.scope import Scope
from timelines.record import OpenRecord


def add_sentence(record: OpenRecord, scope: Scope, section: str, text: str) -> Edit:
    return _save(record, Edit(section=section, scope=scope.key, text=text), evidence=())


def reword_sentence(record: OpenRecord, sentence: Sentence, text: str) -> Edit:
    """Empty `text` strikes it out."""
    edit = Edit(section=sentence.section, subject=sentence.subject, text=text)
    return _save(record, edit, sentence.evidence.all())


@transaction.atomic
def reword_edit(record: OpenRecord, earlier: Edit, text: str) -> Edit:
    remove_edit(record, earlier)
    edit = Edit(section=earlier.section, scope=earlier.scope, subject=earlier.subject, text=text)
    return _save(record, edit, earlier.evidence.all())


@transaction.atomic
def remove_edit(record: OpenRecord, edit: Edit) -> None:
    Edit.objects.filter(pk=edit.pk, retired_at=None).update(retired_at=Now())
    record.audit("edit.retire", edit)


@transaction.atomic
def _save(record: OpenRecord, edit: Edit, evidence: Iterable[Evidence | EditEvidence]) -> Edit:
    edit.client, edit.author = record.client, record.user
    edit.save()
    EditEvidence.objects.bulk_create(
        EditEvidence(edit=edit, post_id=link.post_id, start=link.start, end=link.end)
        for link in evidence
    )
    record.audit("edit.save", edit)
    return edit
