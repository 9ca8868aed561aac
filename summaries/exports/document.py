"""What every export says, whatever its format."""

import re
import uuid
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Self

from django.utils import timezone

from ml.summarise.summary import Origin
from summaries.case_note import CaseNote, Citation, Line
from summaries.models import SignedNote
from timelines.models import Client

TITLE = "Summary of the client's posts"
GENERATED_MARK = "*"
LEGEND = (
    f"{GENERATED_MARK} Written by a language model and checked against the posts by another model. "
    "Both can be wrong. Only words in quotation marks are the client's own. "
    "This is no diagnosis and no assessment of risk."
)
# Line breaks could fake a heading, XML forbids the other controls, and the rest reorder text.
NOT_PLAIN = re.compile("[\\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]+")


@dataclass(frozen=True)
class Document:
    id: uuid.UUID
    client: Client
    note: CaseNote
    made_at: datetime  # in the client's time zone

    @classmethod
    def draft(cls, client: Client, note: CaseNote) -> Self:
        return cls(uuid.uuid4(), client, note, timezone.localtime(timezone=client.zone))

    @classmethod
    def of(cls, signed: SignedNote) -> Self:
        client = signed.client
        return cls(signed.pk, client, signed.content, signed.signed_at.astimezone(client.zone))

    @property
    def is_signed(self) -> bool:
        return bool(self.note["signer"])

    @property
    def status(self) -> str:
        when = f"{self.made_at.day} {self.made_at:%b %Y, %H:%M %Z}"
        if self.is_signed:
            return f"Signed by {plain(self.note['signer'])} on {when}"
        return f"DRAFT, not signed. Made on {when}"

    @property
    def provenance(self) -> str:
        made_with = self.note["made_with"]
        named = [
            f"{job}: {made_with[job]}"
            for job in ("analysis", "writing", "checking")
            if job in made_with
        ]
        if "prompts" in made_with:
            named.append(f"prompts: {made_with['prompts']['version']}")
        return f"Made by mhmonitor ({'; '.join(named)})." if named else "Made by mhmonitor."

    @cached_property
    def citations(self) -> list[Citation]:
        """The evidence that no line quotes whole, each once, in order of first use."""
        lines = [line for part in self.note["parts"] for line in part["lines"]]
        cited = [c for line in lines if line["origin"] != Origin.QUOTED for c in line["evidence"]]
        return list({(c["post"], c["start"], c["end"]): c for c in cited}.values())

    def sentence(self, line: Line, *, numbered: bool = False) -> str:
        subject = f"{line['subject']}: " if line["subject"] else ""
        detail = f" ({plain(line['detail'])})" if line["detail"] else ""
        return f"{subject}{self.wording(line, numbered=numbered)}{detail}"

    def wording(self, line: Line, *, numbered: bool = False) -> str:
        """The line after its subject, perhaps with the numbers of its citations."""
        text = plain(line["text"])
        if line["origin"] == Origin.QUOTED:
            text = f"“{text}”"
        elif line["origin"] == Origin.GENERATED:
            text += GENERATED_MARK
        if numbered and line["origin"] != Origin.QUOTED and line["evidence"]:
            numbers = sorted({self.citations.index(citation) + 1 for citation in line["evidence"]})
            text += f" [{', '.join(map(str, numbers))}]"
        return text


def plain(text: str) -> str:
    return NOT_PLAIN.sub(" ", text).strip()
