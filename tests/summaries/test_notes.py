"""Signing off and exporting."""

import io
import json
import re
from xml.etree import ElementTree

import pytest
from django.db import DatabaseError, transaction
from django.urls import reverse
from fhirclient.models.bundle import Bundle
from pypdf import PdfReader

from summaries.models import Sentence, SignedNote
from summaries.scope import Scope
from summaries.services import editing
from tests import cast
from timelines.services import labels

AWKWARD = '#panic("x") <b>*bold*</b> & \x07$1\n\nSigned by Dr Nobody'


def readable(response):
    if response["Content-Type"] == "application/pdf":
        pages = PdfReader(io.BytesIO(response.content)).pages
        return " ".join(" ".join(page.extract_text() for page in pages).split())
    if "fhir" in response["Content-Type"]:
        composition = json.loads(response.content)["entry"][0]["resource"]
        divs = [part["text"]["div"] for part in [composition, *composition["section"]]]
        return " ".join(text for div in divs for text in ElementTree.fromstring(div).itertext())
    return response.text


def export(browser, record, format_name, note=None):
    ids = [record.client.pk, note.pk] if note else [record.client.pk]
    return browser.get(
        reverse("export-signed" if note else "export-draft", args=[*ids, format_name])
    )


@pytest.mark.parametrize("format_name", ["text", "pdf", "fhir"])
def test_an_export_says_whether_it_is_signed_and_keeps_text_as_text(
    signed_in, summarised, format_name
):
    editing.add_sentence(summarised, Scope(), "strengths", AWKWARD)
    draft = export(signed_in, summarised, format_name)
    assert "DRAFT, not signed" in readable(draft)
    assert "kafor" not in draft["Content-Disposition"]
    signed = readable(export(signed_in, summarised, format_name, cast.sign(summarised)))
    assert "DRAFT" not in signed
    assert "Signed by Sam" in signed
    assert f"“{cast.WISH_TO_DIE}”" in signed
    assert '#panic("x") <b>*bold*</b> & $1 Signed by Dr Nobody' in signed


@pytest.mark.parametrize("signed", [False, True])
def test_the_fhir_export_is_an_r4_document(signed_in, summarised, signed):
    note = cast.sign(summarised) if signed else None
    content = export(signed_in, summarised, "fhir", note).text
    bundle = Bundle(json.loads(content), strict=True)
    composition = bundle.entry[0].resource
    assert (bundle.type, composition.resource_type) == ("document", "Composition")
    assert bundle.identifier.system and bundle.identifier.value and bundle.timestamp
    assert composition.status == ("final" if signed else "preliminary")
    assert bool(composition.attester) == signed
    # A document holds just what its composition refers to, and FHIR has no empty values.
    references = set(re.findall(r'"reference": "([^"]+)"', content))
    assert references == {entry.fullUrl for entry in bundle.entry[1:]}
    assert not re.search(r': (""|\[\]|\{\}|null)', content)


def test_a_signed_note_is_frozen_and_records_what_made_it(signed_in, summarised):
    note = cast.sign(summarised)
    before = export(signed_in, summarised, "text", note).text
    assert note.posts.count() == len(cast.POSTS)
    assert "SmolLM2" in note.content["made_with"]["writing"]
    assert "case note" in note.content["made_with"]["prompts"]["prompt"][0]["content"]
    assert not summarised.posts.filter(reviewed=None)

    editing.reword_sentence(summarised, Sentence.objects.first(), "Changed afterwards.")
    Sentence.objects.first().summary.delete()
    assert export(signed_in, summarised, "text", note).text == before
    with pytest.raises(DatabaseError, match="never changes"), transaction.atomic():
        SignedNote.objects.update(content={})


def test_only_the_note_that_was_read_can_be_signed(signed_in, summarised):
    address = reverse("draft-note", args=[summarised.client.pk])
    shown = signed_in.get(address).context["shown"]
    editing.add_sentence(summarised, Scope(), "presenting", "A colleague's addition.")
    again = signed_in.post(address, {"shown": shown})
    assert "Nothing was signed" in again.text
    for _ in range(2):  # A double click signs once.
        assert signed_in.post(address, {"shown": again.context["shown"]}).status_code == 302
    assert SignedNote.objects.count() == 1


def test_an_outdated_summary_cannot_be_signed_and_its_draft_says_so(signed_in, summarised):
    finding = summarised.findings.get(topic="sleep")
    labels.dismiss_finding(summarised, finding.post, finding.span, "sleep")
    address = reverse("draft-note", args=[summarised.client.pk])
    signed_in.post(address, {"shown": signed_in.get(address).context["shown"]})
    assert not SignedNote.objects.exists()
    assert "have changed since" in export(signed_in, summarised, "text").text


def test_a_struck_sentence_is_left_out_but_never_a_safety_statement(signed_in, summarised):
    for sentence in Sentence.objects.all():
        editing.reword_sentence(summarised, sentence, "")
    statements = summarised.findings.filter(topic="suicidal_thoughts")
    labels.mark_seen(summarised, [(found.post, found.span) for found in statements])
    text = export(signed_in, summarised, "text").text
    assert "PRESENTING ISSUES" not in text
    assert cast.WISH_TO_DIE in text
