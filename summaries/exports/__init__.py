"""A case note as a file for the clinic's own records."""

from collections.abc import Callable
from dataclasses import dataclass

from summaries.exports.document import Document
from summaries.exports.fhir import as_fhir
from summaries.exports.pdf import as_pdf
from summaries.exports.text import as_text


@dataclass(frozen=True)
class Format:
    name: str
    suffix: str
    media_type: str
    write: Callable[[Document], bytes]


FORMATS = {
    "text": Format("Text", "txt", "text/plain; charset=utf-8", as_text),
    "pdf": Format("PDF", "pdf", "application/pdf", as_pdf),
    "fhir": Format("FHIR", "json", "application/fhir+json", as_fhir),
}
