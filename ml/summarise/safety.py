"""Brings the gravest statements about suicide or self-harm into the case note, as quotes.

Every such statement is also listed beside the summary, outside its length limit.
"""

from collections.abc import Iterator, Sequence

from ml.analysis.results import Finding
from ml.analysis.topics import ALERTING, SAFETY_TOPICS, TOPICS, Status
from ml.summarise.events import ALWAYS_QUOTED_EVENT
from ml.summarise.passages import widened
from ml.summarise.summary import AnalysedPost, Evidence, Sentence
from ml.temporal.events import Event
from ml.timeline import Span

MOST_QUOTES = 2
QUOTE_LENGTH = 150  # code points up to which a statement is joined by its neighbours
# An unclear statement is quoted here only if it is likely, or comes as mood is sinking.
LIKELY = 0.6

Statement = tuple[AnalysedPost, Finding]


def safety_sentences(posts: Sequence[AnalysedPost], events: Sequence[Event]) -> list[Sentence]:
    """The latest attempt, the gravest statements, the latest about the past, and a denial since."""
    by_id = {post.id: post for post in posts}
    quotes: dict[str, tuple[Span, str]] = {}
    for event in [e for e in events if e.type == ALWAYS_QUOTED_EVENT][-1:]:
        post_id, span = event.evidence[0]
        quotes[post_id] = (span, "Suicide attempt")
    for post, finding, subject in _statements([post for post in posts if post.id not in quotes]):
        quotes.setdefault(post.id, (finding.span, subject))
    return [
        Sentence.quoting(Evidence(post, widened(post, span, QUOTE_LENGTH)), subject)
        for post, (span, subject) in ((by_id[key], quotes[key]) for key in by_id if key in quotes)
    ]


def _statements(posts: Sequence[AnalysedPost]) -> Iterator[tuple[AnalysedPost, Finding, str]]:
    found = [(post, f) for post in posts for f in post.findings if f.topic in SAFETY_TOPICS]
    alerting = sorted((pair for pair in found if _is_grave(*pair)), key=_gravity)
    gravest = list({post.id: (post, f) for post, f in alerting}.values())
    for post, finding in sorted(gravest, key=_gravity)[-MOST_QUOTES:]:
        doubt = "" if finding.status is Status.PRESENT else " (unclear)"
        yield post, finding, TOPICS[finding.topic] + doubt
    for post, finding in [pair for pair in found if pair[1].status is Status.PAST][-1:]:
        yield post, finding, f"{TOPICS[finding.topic]} (past)"
    # A denial that has been followed by anything worrying would reassure falsely.
    current = [pair for pair in found if pair[1].status is Status.DENIED or _is_grave(*pair)]
    if current and all(f.status is Status.DENIED for p, f in current if p is current[-1][0]):
        yield *current[-1], "Denied"


def _is_grave(post: AnalysedPost, finding: Finding) -> bool:
    mood = post.mood or 0.0
    sinking = post.change.escalation and mood < 0
    likely = finding.score >= LIKELY and mood < -0.3
    return finding.status is Status.PRESENT or (finding.status in ALERTING and (likely or sinking))


def _gravity(statement: Statement) -> float:
    post, finding = statement
    return finding.score * (0.6 if finding.topic == "burden" else 1) - (post.mood or 0)
