"""Signing a case note, and taking it away as a file."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from summaries.case_note import case_note, digest
from summaries.exports import FORMATS
from summaries.exports.document import LEGEND, Document
from summaries.models import SignedNote
from summaries.services.signing import sign_off
from summaries.views.base import brief_of
from timelines.services.reviews import PageOutdatedError
from timelines.views.base import ClientPage, client_view


@client_view(read="note.read")
def draft(page: ClientPage) -> HttpResponse:
    if not page.record.has_consent:
        raise Http404
    brief = brief_of(page)
    if page.request.method == "POST":
        try:
            signed = sign_off(page.record, brief, page.request.POST.get("shown", ""))
        except PageOutdatedError as error:
            messages.warning(page.request, f"Nothing was signed. {error}")
        else:
            return redirect("signed-note", page.record.client.pk, signed.pk)
    document = Document.draft(page.record.client, case_note(brief))
    return _show(page, document, obstacle=brief.obstacle, shown=digest(document.note))


@require_safe
@client_view(read="note.read")
def signed(page: ClientPage, note_id: UUID) -> HttpResponse:
    return _show(page, Document.of(_signed(page, note_id)))


@require_safe
@client_view(read=None)
def export(page: ClientPage, format_name: str, note_id: UUID | None = None) -> HttpResponse:
    if format_name not in FORMATS or not page.record.has_consent:
        raise Http404
    note = _signed(page, note_id) if note_id else None
    document = (
        Document.of(note) if note else Document.draft(page.record.client, case_note(brief_of(page)))
    )
    chosen = FORMATS[format_name]
    # The name stays in the browser's list of downloads, so it leaves out the client's.
    stem = f"{'note' if note else 'draft'}-{document.made_at:%Y-%m-%d}-{document.id.hex[:6]}"
    response = HttpResponse(chosen.write(document), content_type=chosen.media_type)
    response["Content-Disposition"] = str(
        content_disposition_header(True, f"{stem}.{chosen.suffix}")
    )
    page.record.audit(f"note.export.{format_name}", note)
    return response


def _signed(page: ClientPage, note_id: UUID) -> SignedNote:
    return get_object_or_404(SignedNote.objects.visible_in(page.record), pk=note_id)


def _show(page: ClientPage, document: Document, **context: str) -> HttpResponse:
    return page.render(
        "clients/note.html", document=document, formats=FORMATS, legend=LEGEND, **context
    )
