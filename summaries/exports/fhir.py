"""A FHIR R4 document: a Composition, with the people and the device that it refers to."""

import json
import uuid
from collections.abc import Iterable
from typing import Any

from django.utils.html import format_html, format_html_join

from summaries.exports.document import LEGEND, TITLE, Document, plain

PROGRESS_NOTE = {"system": "http://loinc.org", "code": "11506-3", "display": "Progress note"}
URI = "urn:ietf:rfc:3986"

Resource = dict[str, Any]


def as_fhir(document: Document) -> bytes:
    name, signer = plain(document.note["client"]), plain(document.note["signer"])
    identity = {"system": URI, "value": document.client.pk.urn}
    others: dict[str, Resource] = {
        "Patient": {"text": _narrative([name]), "identifier": [identity], "name": [{"text": name}]},
        "Device": {
            "text": _narrative([document.provenance]),
            "deviceName": [{"name": "mhmonitor", "type": "user-friendly-name"}],
        },
    }
    if document.is_signed:
        others["Practitioner"] = {"text": _narrative([signer]), "name": [{"text": signer}]}
    resources = {"Composition": _composition(document), **others}  # It must come first.
    bundle = {
        "resourceType": "Bundle",
        "identifier": {"system": URI, "value": document.id.urn},
        "type": "document",
        "timestamp": document.made_at.isoformat(timespec="seconds"),
        "entry": [
            {"fullUrl": _address(document, kind), "resource": {"resourceType": kind, **resource}}
            for kind, resource in resources.items()
        ],
    }
    return json.dumps(bundle, indent=2, ensure_ascii=False).encode()


def _composition(document: Document) -> Resource:
    def reference(kind: str) -> Resource:
        return {"reference": _address(document, kind)}

    note, made_at = document.note, document.made_at.isoformat(timespec="seconds")
    sections = {
        part["title"]: [
            *(document.sentence(line, numbered=True) for line in part["lines"]),
            *part["notes"],
        ]
        for part in note["parts"]
    }
    sections["Evidence"] = [
        f"[{number}] {cited['day']}: “{plain(cited['words'])}”"
        for number, cited in enumerate(document.citations, 1)
    ]
    composition: Resource = {
        "text": _narrative([document.status, note["covers"], LEGEND, document.provenance]),
        "status": "final" if document.is_signed else "preliminary",
        "type": {"coding": [PROGRESS_NOTE]},
        "subject": reference("Patient"),
        "date": made_at,
        "author": [reference("Device")],
        "title": TITLE if document.is_signed else f"DRAFT: {TITLE}",
        "confidentiality": "R",
        "section": [
            {"title": title, "text": _narrative(paragraphs, "additional")}
            for title, paragraphs in sections.items()
            if paragraphs
        ],
    }
    if note["days"]:
        composition["event"] = [{"period": dict(zip(("start", "end"), note["days"], strict=True))}]
    if document.is_signed:
        signer = reference("Practitioner")
        composition["author"].insert(0, signer)
        composition["attester"] = [{"mode": "professional", "time": made_at, "party": signer}]
    return composition


def _address(document: Document, kind: str) -> str:
    """The same each time that a signed note is exported."""
    return uuid.uuid5(document.id, kind).urn


def _narrative(paragraphs: Iterable[str], status: str = "generated") -> Resource:
    body = format_html_join("", "<p>{}</p>", ([paragraph] for paragraph in paragraphs))
    div = format_html('<div xmlns="http://www.w3.org/1999/xhtml">{}</div>', body)
    return {"status": status, "div": div}
