"""Brings the gravest statements about suicide or self-harm into the case note, as quotes.

Every such statement is also listed beside the summary, outside its length limit.
"""

from collections.abc import Sequence

from ml.analysis.results import Finding
from ml.analysis.topics import ALERTING, SAFETY_TOPICS, TOPICS, Status
from ml.summarise.events import ALWAYS_QUOTED_EVENT
from ml.summarise.passages import widened
from ml.summarise.summary import AnalysedPost, Evidence, Sentence
from ml.temporal.events import Event
from ml.timeline import Span

MOST_ATTEMPTS, MOST_STATEMENTS = 3, 2
QUOTE_LENGTH = 125  # code points up to which a statement is joined by its neighbours
# An unclear statement is quoted here only if it is likely, or comes as mood is sinking.
LIKELY = 0.6


def safety_sentences(
    posts: Sequence[AnalysedPost], events: Sequence[Event], *, with_denial: bool
) -> list[Sentence]:
    """Attempts, the gravest statements, the latest about the past, and a denial since."""
    attempts = [event.evidence[0] for event in events if event.type == ALWAYS_QUOTED_EVENT]
    quotes = {post_id: (span, "Suicide attempt") for post_id, span in attempts[-MOST_ATTEMPTS:]}
    found = [(post, f) for post in posts for f in post.findings if f.topic in SAFETY_TOPICS]

    def quote(post: AnalysedPost, finding: Finding, note: str = "") -> None:
        quotes.setdefault(post.id, (finding.span, f"{TOPICS[finding.topic]}{note}"))

    grave = [(post, f) for post, f in found if _is_grave(post, f) and post.id not in quotes]
    gravest = {post.id: (post, f) for post, f in sorted(grave, key=_gravity)}.values()
    for post, finding in sorted(gravest, key=_gravity)[-MOST_STATEMENTS:]:
        quote(post, finding, "" if finding.status is Status.PRESENT else " (unclear)")
    for post, finding in [pair for pair in found if pair[1].status is Status.PAST][-1:]:
        quote(post, finding, " (past)")
    # A denial that has been followed by anything worrying would reassure falsely.
    worrying = {post.id for post, _ in grave} | {post_id for post_id, _ in attempts}
    for post, finding in [pair for pair in found if pair[1].status is Status.DENIED][-1:]:
        if with_denial and not any(
            p.id in worrying and p.posted_at >= post.posted_at for p in posts
        ):
            quote(post, finding, " (denied)")
    return [_sentence(post, *quotes[post.id]) for post in posts if post.id in quotes]


def _sentence(post: AnalysedPost, span: Span, subject: str) -> Sentence:
    return Sentence.quoting(Evidence(post, widened(post, span, QUOTE_LENGTH)), subject)


def _is_grave(post: AnalysedPost, finding: Finding) -> bool:
    mood = post.mood or 0.0
    sinking = post.change.escalation and mood < 0
    likely = finding.score >= LIKELY and mood < -0.3
    return finding.status is Status.PRESENT or (finding.status in ALERTING and (likely or sinking))


def _gravity(statement: tuple[AnalysedPost, Finding]) -> float:
    post, finding = statement
    return finding.score * (0.6 if finding.topic == "burden" else 1) - (post.mood or 0)
