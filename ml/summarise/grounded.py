"""The default summariser: choose the evidence first, write from it, and check what was written."""

from collections.abc import Sequence

from ml.analysis.topics import ALWAYS_QUOTED
from ml.models import Models
from ml.summarise import course
from ml.summarise.checking import supported
from ml.summarise.selection import choose, excerpt, find_mentions
from ml.summarise.summary import SECTIONS, AnalysedPost, Evidence, Origin, Sentence, Summary
from ml.summarise.writing import restate
from ml.timeline import Progress, ignore_progress
from ml.wording import counted

SYSTEM = "grounded"
ATTEMPTS = 2


def summarise(
    posts: Sequence[AnalysedPost], models: Models, progress: Progress = ignore_progress
) -> Summary:
    """Summarise posts that are in order of time. With no evidence, no model is called."""
    english = [post for post in posts if post.mood is not None]
    mentions = find_mentions(english)
    chosen = choose(mentions)
    excerpts = [excerpt(mention.post, mention.finding.span) for mention in chosen]
    drafts, accepted = _write(excerpts, models, progress)

    sections: dict[str, list[Sentence]] = {key: [] for key in SECTIONS}
    for place, (mention, evidence) in enumerate(zip(chosen, excerpts, strict=True)):
        subject = mention.aspect.name
        sections[mention.aspect.section].append(
            Sentence(accepted[place], Origin.GENERATED, [evidence], subject)
            if place in accepted
            else Sentence.quoting(evidence, subject)  # A failed check never loses the fact.
        )
    sections["change"] = [*course.changes(english), *course.recurrences(mentions, english)]
    quoted = any(finding.topic in ALWAYS_QUOTED for post in posts for finding in post.findings)
    notes = _notes(len(posts), len(english), eventful=quoted or any(sections.values()))
    return Summary(SYSTEM, sections, course.timeline_in_brief(english), notes, " ".join(drafts))


def _write(
    excerpts: Sequence[Evidence], models: Models, progress: Progress
) -> tuple[list[str], dict[int, str]]:
    """Every first draft, and by place each sentence that passed its check."""
    drafts, accepted = [], {}
    for place, evidence in enumerate(excerpts):
        for attempt in range(ATTEMPTS):
            reply = restate(evidence.quote, models.language_model, attempt)
            text = reply.text.rstrip(".") + "."
            if attempt == 0:
                drafts.append(text)
            if reply.complete and supported([(evidence.quote, text)], models.nli) == [True]:
                accepted[place] = text
                break
        progress(place + 1, len(excerpts))
    return drafts, accepted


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
