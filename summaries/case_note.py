"""A brief as plain data: what is signed, frozen and exported."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from typing import Any, TypedDict

from ml.summarise.summary import Origin
from ml.timeline import Span
from ml.wording import counted, day_in_words, days_in_words
from summaries.brief import Brief
from summaries.continuity import Thread
from summaries.edits import Row
from summaries.models import BACKGROUND, SECTION_CHOICES, TIMELINE
from timelines.events import RecordedEvent
from timelines.models import Post
from timelines.presenters.posts import STATUS_NAMES
from timelines.presenters.quotes import Quote, SafetyQuotes

FORMAT = 1  # Signed notes are never rewritten, so every later version must still read this one.
CLINICIAN = "clinician"  # one more origin


class Citation(TypedDict):
    post: int
    start: int
    end: int
    day: str
    words: str


class Line(TypedDict):
    subject: str
    text: str
    origin: str
    detail: str  # when and how often, or who wrote it
    evidence: list[Citation]


class Part(TypedDict):
    title: str
    lines: list[Line]
    notes: list[str]  # what is absent, which no quote can show


class CaseNote(TypedDict):
    format: int
    client: str
    covers: str
    days: list[str]  # the first and last post's, in ISO form; empty if there is none
    posts_key: str
    parts: list[Part]
    made_with: dict[str, Any]
    signer: str


def case_note(brief: Brief) -> CaseNote:
    figures, (statements, warnings) = brief.figures, brief.safety
    days = brief.days
    covers = counted(figures["count"], "new post" if brief.scope.after_review else "post")
    period = brief.scope.period
    if not days and period.first:
        days_asked = (period.first, period.last or max(period.first, brief.record.client.today))
        covers += f" from {days_in_words(*days_asked)}"
    parts = [
        _safety("About suicide or self-harm", statements, brief),
        _safety("Physical warning signs", warnings, brief),
        _part("Background", [*_rows(brief.edited.sections[BACKGROUND]), *_events(brief)]),
        _continuity(brief),
        _posts(brief),
        *(_part(name, _rows(rows)) for _, name, rows in brief.first_layer),
        _part(SECTION_CHOICES[TIMELINE], _rows(brief.edited.sections[TIMELINE])),
        _part(
            "Limits",
            [],
            brief.obstacle,
            *brief.absences,
            *(brief.summary.notes if brief.summary else []),
        ),
    ]
    return CaseNote(
        format=FORMAT,
        client=brief.record.client.name,
        covers=f"{covers}, {days_in_words(*days)}" if days else covers,
        days=[day.isoformat() for day in days or ()],
        posts_key=figures["key"],
        parts=[part for part in parts if part["lines"] or part["notes"]],
        made_with=brief.summary.made_with if brief.summary else {},
        signer="",
    )


def digest(note: CaseNote) -> str:
    return hashlib.sha256(json.dumps(note, sort_keys=True).encode()).hexdigest()


def _part(title: str, lines: Iterable[Line], *notes: str) -> Part:
    return Part(title=title, lines=list(lines), notes=list(filter(None, notes)))


def _line(subject: str, text: str, origin: str, detail: str, *evidence: Citation) -> Line:
    return Line(subject=subject, text=text, origin=origin, detail=detail, evidence=list(evidence))


def _cite(post: Post, span: Span) -> Citation:
    day, words = day_in_words(post.day), span.of(post.text)
    return Citation(post=post.pk, start=span.start, end=span.end, day=day, words=words)


def _cite_quote(quote: Quote) -> Citation:
    day = day_in_words(quote.day)
    return Citation(
        post=quote.post_id, start=quote.start, end=quote.end, day=day, words=quote.words
    )


def _quoting(citation: Citation, subject: str = "") -> Line:
    return _line(subject, citation["words"], Origin.QUOTED, citation["day"], citation)


def _safety(title: str, quotes: SafetyQuotes, brief: Brief) -> Part:
    """What the page must show, and also those of these posts that have been marked as seen."""
    stating = brief.posts.filter(pk__in={quote.post_id for quote in quotes.every})
    in_scope, shown = set(stating.values_list("pk", flat=True)), set(map(id, quotes.shown))
    kept = [quote for quote in quotes.every if id(quote) in shown or quote.post_id in in_scope]
    read, unread = brief.whole_record["read"], brief.whole_record["unread"]
    left_out = len(quotes.every) - len(kept)
    return _part(
        title,
        (_quoting(_cite_quote(quote), STATUS_NAMES[quote.status]) for quote in kept),
        "" if quotes.every else f"None found in {counted(read, 'post')}.",
        f"{counted(left_out, 'other statement')}, seen before, not repeated here."
        if left_out
        else "",
        f"{counted(unread, 'post')} not read yet." if unread else "",
    )


def _rows(rows: Sequence[Row]) -> Iterable[Line]:
    for row in rows:
        evidence = [_cite(link.post, link.span) for link in row.evidence]
        if row.edit and not row.struck:
            detail = ". ".join(filter(None, [row.when, f"Written by {row.edit.author.name}"]))
            yield _line(row.subject, row.edit.text, CLINICIAN, detail, *evidence)
        elif row.sentence and not row.struck:
            detail = ". ".join(filter(None, [row.when, row.sentence.recurrence.removesuffix(".")]))
            yield _line(row.subject, row.sentence.text, row.sentence.origin, detail, *evidence)


def _events(brief: Brief) -> Iterable[Line]:
    def basis(recorded: RecordedEvent) -> str:
        if not recorded.ruling:
            return "Found in the client's posts, not confirmed"
        verb = "Confirmed" if recorded.event.evidence else "Added"
        return f"{verb} by {recorded.ruling.author.name}"

    links = [(recorded, recorded.event.evidence[:1]) for recorded in brief.background_events]
    posts = brief.record.posts.in_bulk([int(post) for _, first in links for post, _ in first])
    for recorded, first in links:
        evidence = [_cite(posts[int(post)], span) for post, span in first]
        origin = Origin.COMPUTED if evidence else CLINICIAN
        yield _line("", f"{recorded.name}, {recorded.when}.", origin, basis(recorded), *evidence)


def _continuity(brief: Brief) -> Part:
    def line(subject: str, texts: list[str], threads: list[Thread]) -> Line:
        evidence = [_cite_quote(thread.latest) for thread in threads]
        return _line(subject, f"{'; '.join(texts)}.", Origin.COMPUTED, "", *evidence)

    lines = []
    if found := brief.continuity:
        for subject, threads in [("New", found.new), ("Continuing", found.continuing)]:
            if threads:
                lines.append(line(subject, [thread.name for thread in threads], threads))
        lines += [
            line(t.name, [f"Not in these posts: {t.last_mentioned}"], [t])
            for t in found.unmentioned
        ]
    return _part("Against earlier posts", lines)


def _posts(brief: Brief) -> Part:
    lines = [_quoting(_cite(post, Span(0, len(post.text)))) for post in brief.posts_themselves]
    if brief.figures["count"]:
        return _part("The posts", lines)
    return _part(
        "The last post before", lines, "Having no posts says nothing about how the client is."
    )
