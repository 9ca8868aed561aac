"""Scores a bundle, through the rules that the product applies, on writers it was not trained on."""

from collections.abc import Sequence
from datetime import date, timedelta
from statistics import correlation, fmean

from ml.analysis.analyser import analyse
from ml.analysis.changes import MoodPoint, find_changes
from ml.analysis.reader import Reader
from ml.analysis.results import PostAnalysis
from ml.analysis.topics import ALERTING, SAFETY_TOPICS, Status
from ml.analysis.training.corpus import HELD_OUT, LabelledPost, read_timelines

Pair = tuple[LabelledPost, PostAnalysis]


def held_out_scores(reader: Reader) -> dict[str, float]:
    groups = [
        list(zip(posts, analyse([post.text for post in posts], reader), strict=True))
        for path in sorted(HELD_OUT.glob("*.txt"))
        for posts in read_timelines(path)
    ]
    pairs = [pair for group in groups for pair in group]
    writers = [group for group in groups if group[-1][0].day]
    alerts = [(_labelled(post) & set(SAFETY_TOPICS), _alerts(found)) for post, found in pairs]
    return {
        "mood, r within a writer": fmean(map(_mood_correlation, writers)),
        "switches, F1": _change_f1(writers, "switch"),
        "escalations, F1": _change_f1(writers, "escalation"),
        "topics present, F1": _topic_f1(pairs),
        "safety, recall": fmean(alerted for real, alerted in alerts if real),
        "safety, false alarms": fmean(alerted for real, alerted in alerts if not real),
    }


def _labelled(post: LabelledPost) -> set[str]:
    topics = (pair for sentence in post.sentences for pair in (sentence.topics or {}).items())
    return {topic for topic, status in topics if status in ALERTING}


def _alerts(found: PostAnalysis) -> bool:
    return any(f.topic in SAFETY_TOPICS and f.status in ALERTING for f in found.findings)


def _mood_correlation(pairs: Sequence[Pair]) -> float:
    return correlation(
        [post.mood or 0 for post, _ in pairs], [found.mood or 0 for _, found in pairs]
    )


def _topic_f1(pairs: Sequence[Pair]) -> float:
    wanted = {(n, topic) for n, (post, _) in enumerate(pairs) for topic in _labelled(post)}
    shown = {
        (n, finding.topic)
        for n, (_, found) in enumerate(pairs)
        for finding in found.findings
        if finding.status is Status.PRESENT
    }
    return 2 * len(wanted & shown) / (len(wanted) + len(shown))


def _change_f1(writers: Sequence[Sequence[Pair]], kind: str) -> float:
    """Each labelled post, in order, takes the earliest unused prediction at most one post away."""
    hits = total = 0
    for pairs in writers:
        points = [MoodPoint(date.min + timedelta(post.day), found.mood) for post, found in pairs]
        spare = [n for n, change in enumerate(find_changes(points)) if getattr(change, kind)]
        wanted = [n for n, (post, _) in enumerate(pairs) if getattr(post, kind)]
        total += len(spare) + len(wanted)
        for place in wanted:
            if near := [n for n in spare if abs(n - place) <= 1]:
                spare.remove(near[0])
                hits += 1
    return 2 * hits / total
