"""Lays clinicians' edits over a summary."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ml.wording import days_in_words
from summaries.models import BACKGROUND, Edit, EditEvidence, Evidence, Sentence
from summaries.scope import Scope
from timelines.record import CareRecord

Link = Evidence | EditEvidence


@dataclass(frozen=True)
class Row:
    """A sentence as the system wrote it, a clinician's own, or the one in place of the other."""

    sentence: Sentence | None
    edit: Edit | None = None

    @property
    def struck(self) -> bool:
        return self.edit is not None and not self.edit.text

    @property
    def evidence(self) -> Sequence[Link]:
        source = self.edit or self.sentence
        return list(source.evidence.all()) if source else []

    @property
    def subject(self) -> str:
        source = self.sentence or self.edit
        return source.subject if source else ""

    @property
    def when(self) -> str:
        if self.sentence:
            return self.sentence.when
        days = [link.post.day for link in self.evidence]
        return days_in_words(min(days), max(days)) if days else ""


@dataclass(frozen=True)
class EditedSummary:
    sections: dict[str, list[Row]]
    earlier_edits: list[Row]  # those with no place in this summary, newest first


def with_edits(record: CareRecord, scope: Scope, sentences: Sequence[Sentence]) -> EditedSummary:
    """An edit replaces a sentence that has no evidence beyond the edit's own.

    A sentence that has gained evidence stands beside the edit, or the news would be hidden.
    """
    edits = Edit.objects.visible_in(record).filter(retired_at=None).select_related("author")
    rows = [Row(None, edit) for edit in edits.order_by("pk").prefetch_related("evidence__post")]
    cited = {link.post_id for row in rows for link in row.evidence}
    in_scope = set(scope.posts(record).filter(pk__in=cited).values_list("pk", flat=True))
    # An edit that speaks of posts outside this summary would put them in the wrong period.
    fitting = [row for row in rows if all(link.post_id in in_scope for link in row.evidence)]

    sections: dict[str, list[Row]] = defaultdict(list)
    waiting = {row.edit: row for row in fitting if row.edit}
    for sentence in sentences:
        links = list(sentence.evidence.all())
        related = [
            row
            for edit, row in waiting.items()
            if _is_kind_of(edit, sentence) and any(_cites(row, link) for link in links)
        ]
        covering = [row for row in related if all(_cites(row, link) for link in links)]
        beside = [row for row in related if row not in covering and not row.struck]
        in_its_place = [Row(sentence, row.edit) for row in covering]
        sections[sentence.section] += beside + (in_its_place or [Row(sentence)])
        waiting = {edit: row for edit, row in waiting.items() if row not in covering + beside}
    for edit, row in waiting.items():
        if not row.evidence and (edit.section == BACKGROUND or edit.scope == scope.key):
            sections[edit.section].append(row)
    placed = {row.edit for section in sections.values() for row in section}
    left = [row for row in reversed(rows) if row.edit not in placed and not row.struck]
    return EditedSummary(sections, left)


def _is_kind_of(edit: Edit, sentence: Sentence) -> bool:
    """Two sentences of a section can share evidence, as a turn of mood and an event do."""
    return (edit.section, edit.subject) == (sentence.section, sentence.subject)


def _cites(row: Row, link: Link) -> bool:
    return any(own.post_id == link.post_id and own.span.overlaps(link.span) for own in row.evidence)
