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
    placed: list[Row] = []
    for sentence in sentences:
        links = list(sentence.evidence.all())
        same_section = [row for row in fitting if row.edit and row.edit.section == sentence.section]
        related = [row for row in same_section if any(_cites(row, link) for link in links)]
        covering = [row for row in related if all(_cites(row, link) for link in links)]
        shown = [Row(sentence, row.edit) for row in covering if row.struck or row not in placed]
        shown += [row for row in related if row not in covering + placed and not row.struck]
        sections[sentence.section] += shown if covering else [*shown, Row(sentence)]
        placed += related
    for row in rows:
        if (
            row.edit
            and not row.evidence
            and (row.edit.section == BACKGROUND or row.edit.scope == scope.key)
        ):
            sections[row.edit.section].append(row)
            placed.append(row)
    left = [row for row in reversed(rows) if row not in placed and not row.struck]
    return EditedSummary(sections, left)


def _cites(row: Row, link: Link) -> bool:
    return any(own.post_id == link.post_id and own.span.overlaps(link.span) for own in row.evidence)
