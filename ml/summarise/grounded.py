"""The default summariser: choose the evidence first, write from it, and check what was written."""

from collections.abc import Sequence

from ml.analysis.topics import ALWAYS_QUOTED
from ml.models import Models
from ml.summarise import course
from ml.summarise.aspects import ASPECTS
from ml.summarise.checking import is_about, is_supported
from ml.summarise.events import event_sentences
from ml.summarise.selection import Mention, choose, excerpt, find_mentions, is_always_quoted
from ml.summarise.summary import SECTIONS, AnalysedPost, Origin, Sentence, Summary
from ml.summarise.writing import restate
from ml.temporal.events import Event
from ml.timeline import Progress, ignore_progress
from ml.wording import counted

SYSTEM = "grounded"
MOST_WORDS = 380  # in the first layer


def summarise(
    posts: Sequence[AnalysedPost],
    events: Sequence[Event],
    models: Models,
    progress: Progress = ignore_progress,
) -> Summary:
    """Summarise posts that are in order of time. With no evidence, no model is called."""
    english = [post for post in posts if post.mood is not None]
    mentions = find_mentions(english)
    sections: dict[str, list[Sentence]] = {key: [] for key in SECTIONS}
    sections["change"] = [
        *event_sentences(events, english, models.event_name),
        *course.changes(english),
        *course.recurrences(mentions, english),
    ]

    chosen, drafts, written = choose(mentions), [], []
    room = MOST_WORDS - sum(len(sentence.text.split()) for sentence in sections["change"])
    for done, mention in enumerate(chosen, 1):
        draft, sentence = _write(mention, models)
        drafts.append(draft)
        if (words := len(sentence.text.split())) <= room:
            room -= words
            written.append((mention, sentence))
        progress(done, len(chosen))
    written.sort(key=lambda pair: (ASPECTS.index(pair[0].aspect), pair[0].post.day))
    for mention, sentence in written:
        sections[mention.aspect.section].append(sentence)

    quoted = any(finding.topic in ALWAYS_QUOTED for post in posts for finding in post.findings)
    notes = _notes(
        len(posts), len(english), eventful=quoted or bool(mentions) or any(sections.values())
    )
    covered = {mention.aspect for mention, _ in written}
    clear = [aspect for aspect, found in mentions.items() if any(m.is_clear for m in found)]
    if left_out := [aspect.name.lower() for aspect in clear if aspect not in covered]:
        notes.append(f"Also found, but not summarised: {'; '.join(left_out)}.")
    return Summary(
        SYSTEM, sections, course.timeline_in_brief(english), notes, " ".join(filter(None, drafts))
    )


def _write(mention: Mention, models: Models) -> tuple[str, Sentence]:
    """The model's first draft, and the sentence that a clinician may see."""
    evidence, subject = excerpt(mention.post, mention.finding.span), mention.aspect.name
    if is_always_quoted(mention.post, evidence.span):
        return "", Sentence.quoting(evidence, subject)
    drafts: list[str] = []
    # The second attempt gets the sentence without its neighbours, or else varies the wording.
    for source in (evidence, mention.evidence):
        varied = bool(drafts) and source == evidence
        drafts.append(text := restate(source.quote, models.language_model, varied=varied))
        on_topic = is_about(text, mention.aspect.topics, models.reader)
        if on_topic and is_supported(evidence.quote, text, models.nli):
            return drafts[0], Sentence(text, Origin.GENERATED, [evidence], subject)
    return drafts[0], Sentence.quoting(evidence, subject)  # A failed check never loses the fact.


def _notes(posts: int, english: int, *, eventful: bool) -> list[str]:
    if not posts:
        return ["There are no posts in this period. That says nothing about how the client is."]
    notes = []
    if english and not eventful:
        notes.append(
            f"Nothing to summarise was found in {counted(english, 'post')}. "
            "People leave much out of what they post."
        )
    if posts > english:
        notes.append(f"Not in English, and so not summarised: {counted(posts - english, 'post')}.")
    return notes
