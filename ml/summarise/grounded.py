"""The default summariser: choose the evidence first, write from it, and check what was written."""

import re
from collections.abc import Mapping, Sequence

from ml.analysis.topics import ALWAYS_QUOTED, Status
from ml.models import Models
from ml.summarise import course
from ml.summarise.aspects import ASPECT_OF, ASPECTS, COURSE, Aspect
from ml.summarise.events import events_sentence, told_in
from ml.summarise.passages import Passage, find_passages
from ml.summarise.prompts import read_answer
from ml.summarise.safety import safety_sentences
from ml.summarise.selection import Bundle, choose
from ml.summarise.summary import (
    SECTIONS,
    AnalysedPost,
    Draft,
    Evidence,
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
MOST_WORDS = 380  # in the first layer
CONFIDENT = 0.9  # A finding this sure is named in a note if no sentence covers it.
WORD_STEM = re.compile(r"\b\w{4}")


def summarise(
    posts: Sequence[AnalysedPost],
    events: Sequence[Event],
    models: Models,
    progress: Progress = ignore_progress,
    earlier: Mapping[str, Draft] | None = None,
) -> Summary:
    """Summarise posts that are in order of time. With no evidence, no language model is called.

    `earlier` holds the drafts of this client's earlier summaries, which spare writing them again.
    """
    english = [post for post in posts if post.mood is not None]
    events = told_in(events, english)
    sections: dict[str, list[Sentence]] = {key: [] for key in SECTIONS}
    quotes = safety_sentences(english, events)
    sections["change"] = events_sentence(events, english, models.event_name) + course.turns(english)

    writer = Writer(models, earlier or {})
    bundles = choose(find_passages(english, events, models.reader), english)
    room = MOST_WORDS - sum(sentence.words for sentence in quotes + sections["change"])
    written = []
    for aspect, sentence in _write(bundles, english, writer, progress):
        if sentence.words <= room:
            room -= sentence.words
            written.append((aspect, sentence))
    written.sort(key=lambda pair: (ASPECTS.index(pair[0]), pair[1].evidence[0].post.posted_at))
    for aspect, sentence in written:
        sections[aspect.section].append(sentence)
    sections["presenting"] += quotes

    timeline = course.timeline_in_brief(english)
    # Checking is part of this system, so its raw output is the same words without their links.
    raw = RawSummary(
        _prose([s for section in sections.values() for s in section]), _prose(timeline)
    )
    return Summary(SYSTEM, sections, timeline, _notes(posts, english, sections), raw, writer.drafts)


def _prose(sentences: Sequence[Sentence]) -> str:
    texts = (f"“{s.text}”" if s.origin is Origin.QUOTED else s.text for s in sentences)
    return " ".join(" ".join(texts).split())


def _write(
    bundles: Sequence[Bundle], posts: Sequence[AnalysedPost], writer: Writer, progress: Progress
) -> list[tuple[Aspect, Sentence]]:
    """What fails its check is tried again from its best passage alone, and then quoted."""
    attempts = list(zip(bundles, writer.write(bundles, progress), strict=True))
    retries = {
        place: Bundle(bundle.best.aspect, [bundle.best])
        for place, (bundle, draft) in enumerate(attempts)
        if not draft["checked"] and read_answer(draft["answer"])[1] and len(bundle.passages) > 1
    }
    drafts = writer.write(list(retries.values()), ignore_progress)
    for (place, bundle), draft in zip(retries.items(), drafts, strict=True):
        attempts[place] = (bundle, draft)
    return [found for attempt in attempts if (found := _sentence(*attempt, posts))]


def _sentence(
    bundle: Bundle, draft: Draft, posts: Sequence[AnalysedPost]
) -> tuple[Aspect, Sentence] | None:
    named, attempt = read_answer(draft["answer"])
    aspect = bundle.aspect if bundle.aspect in COURSE or named in (None, *COURSE) else named
    if not (attempt and aspect):
        return None
    if not draft["checked"]:  # A failed check never loses the fact.
        return aspect, Sentence.quoting(bundle.best.evidence, aspect.name)
    evidence = _by_use(bundle.passages, draft["checked"])
    recurrence = course.recurrence(aspect, evidence, posts)
    return aspect, Sentence(
        draft["checked"], Origin.GENERATED, evidence, aspect.name, None, recurrence
    )


def _by_use(passages: Sequence[Passage], text: str) -> list[Evidence]:
    """Those that lent the sentence most of its words come first."""
    stems = set(WORD_STEM.findall(text.lower()))
    evidence = [passage.evidence for passage in passages]
    return sorted(evidence, key=lambda e: -len(stems & set(WORD_STEM.findall(e.quote.lower()))))


def _notes(
    posts: Sequence[AnalysedPost],
    english: Sequence[AnalysedPost],
    sections: Mapping[str, Sequence[Sentence]],
) -> list[str]:
    if not posts:
        return ["There are no posts in this period. That says nothing about how the client is."]
    sentences = [sentence for section in sections.values() for sentence in section]
    cited = {link.post.id for sentence in sentences for link in sentence.evidence}
    clear = [
        (aspect, post.id in cited)
        for post in english
        for found in post.findings
        if found.status is Status.PRESENT and found.score >= CONFIDENT
        if (aspect := ASPECT_OF.get(found.topic))
    ]
    left_out = [a.name.lower() for a in ASPECTS if (a, False) in clear and (a, True) not in clear]
    quoted = any(found.topic in ALWAYS_QUOTED for post in posts for found in post.findings)
    notes = []
    if left_out:
        notes.append(f"Also found, but not summarised: {'; '.join(left_out)}.")
    elif english and not (sentences or quoted):
        notes.append(
            f"Nothing to summarise was found in {counted(len(english), 'post')}. "
            "People leave much out of what they post."
        )
    if foreign := len(posts) - len(english):
        notes.append(f"Not in English, and so not summarised: {counted(foreign, 'post')}.")
    return notes
