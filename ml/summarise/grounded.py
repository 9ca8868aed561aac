"""The default summariser: choose the evidence first, write from it, and check what was written."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ml.analysis.topics import ALWAYS_QUOTED, Status
from ml.models import Models
from ml.summarise import course
from ml.summarise.aspects import ASPECT_OF, ASPECTS, LATELY
from ml.summarise.clauses import Clause, write_clauses
from ml.summarise.events import events_sentence, told_in
from ml.summarise.joining import join
from ml.summarise.passages import find_passages
from ml.summarise.safety import safety_sentences
from ml.summarise.selection import choose
from ml.summarise.summary import (
    SECTIONS,
    AnalysedPost,
    Draft,
    Origin,
    RawSummary,
    Sentence,
    Summary,
)
from ml.summarise.writing import Writer
from ml.temporal.events import Event
from ml.timeline import Progress, ignore_progress
from ml.wording import counted

SYSTEM = "grounded"
MOST_WORDS = 395  # in the first layer
JOINING_WORDS = 3  # at most, for each clause: "but later wrote"
CONFIDENT = 0.9  # A finding this sure is named in a note if no sentence covers it.


def summarise(
    posts: Sequence[AnalysedPost],
    events: Sequence[Event],
    models: Models,
    progress: Progress = ignore_progress,
    *,
    earlier: Mapping[str, Draft] | None = None,
    latest: bool = True,
) -> Summary:
    """Summarise posts that are in order of time. With no evidence, no language model is called.

    `earlier` holds the drafts of this client's earlier summaries, which spare writing them again.
    `latest` is False if other posts lie among or after these, so that none is the last word.
    """
    english = [post for post in posts if post.mood is not None]
    events = told_in(events, english)
    sections: dict[str, list[Sentence]] = {key: [] for key in SECTIONS}
    quotes = safety_sentences(english, events, with_denial=latest)
    sections["change"] = events_sentence(events, english, models.event_name) + course.turns(english)

    writer = Writer(models, earlier or {})
    picks = choose(find_passages(english, events, models.reader), english)
    room = MOST_WORDS - sum(sentence.words for sentence in quotes + sections["change"])
    for aspect, sentence in join(_within(room, write_clauses(picks, writer, progress))):
        if aspect is LATELY and not latest:
            sentence = replace(sentence, subject="The last of these posts")
        recurrence = course.recurrence(aspect, sentence.evidence, english, latest=latest)
        sections[aspect.section].append(replace(sentence, recurrence=recurrence))
    sections["presenting"] += quotes

    first_layer = [sentence for section in sections.values() for sentence in section]
    timeline = course.timeline_in_brief(english)
    # Checking is part of this system, so its raw output is the same words without their links.
    raw = RawSummary(_prose(first_layer), _prose(timeline))
    return Summary(
        SYSTEM, sections, timeline, _notes(posts, english, first_layer), raw, writer.drafts
    )


def _within(room: int, best_first: Sequence[Clause]) -> list[Clause]:
    kept = []
    for clause in best_first:
        if (words := clause.words + JOINING_WORDS) <= room:
            room -= words
            kept.append(clause)
    return kept


def _prose(sentences: Sequence[Sentence]) -> str:
    texts = (f"“{s.text}”" if s.origin is Origin.QUOTED else s.text for s in sentences)
    return " ".join(" ".join(texts).split())


def _notes(
    posts: Sequence[AnalysedPost], english: Sequence[AnalysedPost], sentences: Sequence[Sentence]
) -> list[str]:
    if not posts:
        return ["There are no posts in this period. That says nothing about how the client is."]
    quoted = any(found.topic in ALWAYS_QUOTED for post in posts for found in post.findings)
    notes = []
    if left_out := _left_out(english, sentences):
        notes.append(f"Also found, but not summarised: {'; '.join(left_out)}.")
    elif english and not (sentences or quoted):
        notes.append(
            f"Nothing to summarise was found in {counted(len(english), 'post')}. "
            "People leave much out of what they post."
        )
    if foreign := len(posts) - len(english):
        notes.append(f"Not in English, and so not summarised: {counted(foreign, 'post')}.")
    return notes


def _left_out(posts: Sequence[AnalysedPost], sentences: Sequence[Sentence]) -> list[str]:
    """The aspects clearly found, though in no passage that a sentence was written from."""
    cited = defaultdict(list)
    for link in (e for s in sentences if s.origin is not Origin.COMPUTED for e in s.evidence):
        cited[link.post.id].append(link.span)
    clear, covered = set(), set()
    for post_id, found in ((post.id, each) for post in posts for each in post.findings):
        if any(found.span.overlaps(span) for span in cited[post_id]):
            covered.add(ASPECT_OF.get(found.topic))
        elif found.status is Status.PRESENT and found.score >= CONFIDENT:
            clear.add(ASPECT_OF.get(found.topic))
    return [aspect.name.lower() for aspect in ASPECTS if aspect in clear - covered]
