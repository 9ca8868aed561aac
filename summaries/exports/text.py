"""Plain text, for pasting into a records system. It leaves the evidence behind."""

from summaries.exports.document import LEGEND, TITLE, Document, plain


def as_text(document: Document) -> bytes:
    note = document.note
    lines = [f"{TITLE}: {plain(note['client'])}", document.status, note["covers"]]
    for part in note["parts"]:
        sentences = [f"- {document.sentence(line)}" for line in part["lines"]]
        lines += ["", part["title"].upper(), *sentences, *part["notes"]]
    return "\n".join([*lines, "", LEGEND, document.provenance, ""]).encode()
