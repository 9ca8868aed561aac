"""What code can say about the course of a timeline: recurrence, changes, and the second layer."""

from collections.abc import Sequence
from typing import TypeVar

from ml.analysis.changes import Change, Direction, segments
from ml.analysis.sentences import split_sentences
from ml.analysis.topics import STRENGTHS, Status
from ml.summarise.aspects import Aspect
from ml.summarise.selection import Mention, excerpt
from ml.summarise.summary import AnalysedPost, Evidence, Origin, Sentence
from ml.wording import counted, day_in_words

MOST_RECURRENCES = 3
FEWEST_POSTS_TO_RECUR = 3
MOST_CHANGES = 4
MOST_SEGMENTS = 12
POSTS_PER_PASSAGE = 12
MOST_LINKS = 12

Item = TypeVar("Item")


def recurrences(
    mentions: dict[Aspect, list[Mention]], posts: Sequence[AnalysedPost]
) -> list[Sentence]:
    """How often the commonest difficulties came up. Silence since is counted, never explained."""
    difficulties = [found for aspect, found in mentions.items() if aspect.section != "strengths"]
    commonest = sorted(difficulties, key=len, reverse=True)[:MOST_RECURRENCES]
    return [_recurrence(found, posts) for found in commonest if len(found) >= FEWEST_POSTS_TO_RECUR]


def changes(posts: Sequence[AnalysedPost]) -> list[Sentence]:
    """The latest turns of mood."""
    turning = [stretch for stretch in _stretches(posts) if stretch[0].change]
    return [_change(stretch) for stretch in turning[-MOST_CHANGES:]]


def timeline_in_brief(posts: Sequence[AnalysedPost]) -> list[Sentence]:
    """One passage in the client's words for each stretch between changes."""
    # One passage cannot stand for a stretch of many months, so a long one is divided.
    longest = max(POSTS_PER_PASSAGE, len(posts) // MOST_SEGMENTS)
    stretches = [
        part
        for stretch in _stretches(posts)
        for part in _shares(stretch, -(-len(stretch) // longest))
    ]
    sentences = []
    # A long timeline has too many stretches to read, so neighbours share a passage.
    for group in _shares(stretches, min(len(stretches), MOST_SEGMENTS)):
        members = [post for stretch in group for post in stretch]
        change = members[0].change if len(group) == 1 else Change()
        subject = change.name if change else ""
        telling = members[0] if change.switch else _most_telling(members)
        passage = excerpt(telling, _passage(telling).span)
        sentences.append(Sentence.quoting(passage, subject, (members[0].day, members[-1].day)))
    return sentences


def _recurrence(found: list[Mention], posts: Sequence[AnalysedPost]) -> Sentence:
    first, last = found[0].post, found[-1].post
    since = len(posts) - 1 - posts.index(last)
    text = (
        f"{found[0].aspect.name} came up in {counted(len(found), 'post')}. "
        f"Last mentioned {day_in_words(last.day)}; {counted(since, 'post')} since."
    )
    strongest = sorted(found[:-1], key=lambda mention: -mention.strength)[: MOST_LINKS - 1]
    evidence = [mention.evidence for mention in [*strongest, found[-1]]]
    return Sentence(text, Origin.COMPUTED, evidence, days=(first.day, last.day))


def _change(stretch: Sequence[AnalysedPost]) -> Sentence:
    change = stretch[0].change
    verb = {Direction.BETTER: "lifted", Direction.WORSE: "fell", None: "changed"}[change.direction]
    if change.switch:
        return Sentence(f"Mood {verb} suddenly.", Origin.COMPUTED, [_passage(stretch[0])])
    strongest = sorted(stretch, key=lambda post: -abs(post.mood or 0))[:MOST_LINKS]
    return Sentence(
        f"Mood {verb} gradually over {counted(len(stretch), 'post')}.",
        Origin.COMPUTED,
        [_passage(post) for post in strongest],
        days=(stretch[0].day, stretch[-1].day),
    )


def _shares(items: Sequence[Item], count: int) -> list[Sequence[Item]]:
    return [items[n * len(items) // count : (n + 1) * len(items) // count] for n in range(count)]


def _stretches(posts: Sequence[AnalysedPost]) -> list[Sequence[AnalysedPost]]:
    return [posts[segment] for segment in segments([post.change for post in posts])]


def _most_telling(posts: Sequence[AnalysedPost]) -> AnalysedPost:
    """A post that has something to say, in the mood of its stretch rather than against it."""
    lean = 1 if sum(post.mood or 0 for post in posts) > 0 else -1
    return max(posts, key=lambda post: lean * (post.mood or 0) + 0.5 * bool(post.findings))


def _passage(post: AnalysedPost) -> Evidence:
    """The sentence that best shows the post's mood."""
    glad = (post.mood or 0) > 0
    affirmed = [finding for finding in post.findings if finding.status is Status.PRESENT]
    best = max(affirmed, key=lambda f: ((f.topic in STRENGTHS) == glad, f.score), default=None)
    return Evidence(post, best.span if best else split_sentences(post.text)[0])
