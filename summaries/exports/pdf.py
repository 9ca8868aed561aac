"""A PDF, set by Typst. The note reaches it as JSON, so nothing in it is read as markup."""

import json
from pathlib import Path

import typst

from ml.summarise.summary import Origin
from summaries.exports.document import LEGEND, TITLE, Document, plain

LAYOUT = Path(__file__).with_name("note.typ")


def as_pdf(document: Document) -> bytes:
    note = document.note
    parts = [
        {
            **part,
            "lines": [
                {
                    "subject": line["subject"],
                    "text": document.wording(line, numbered=True),
                    "detail": plain(line["detail"]),
                    "quoted": line["origin"] == Origin.QUOTED,
                }
                for line in part["lines"]
            ],
        }
        for part in note["parts"]
    ]
    data = {
        "title": TITLE,
        "client": plain(note["client"]),
        "status": document.status,
        "covers": note["covers"],
        "parts": parts,
        "evidence": [[cited["day"], f"“{plain(cited['words'])}”"] for cited in document.citations],
        "small_print": f"{LEGEND} {document.provenance}",
    }
    return bytes(typst.compile(str(LAYOUT), sys_inputs={"note": json.dumps(data)}))
