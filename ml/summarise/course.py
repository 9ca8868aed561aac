"""What code can say about the course of a timeline: recurrence, changes, and the second layer."""

from collections.abc import Sequence

from ml.analysis.changes import Change, Direction, segments
from ml.analysis.sentences import split_sentences
from ml.analysis.topics import ALERTING, STRENGTHS, Status
from ml.summarise.aspects import Aspect
from ml.summarise.passages import widened
from ml.summarise.summary import AnalysedPost, Evidence, Origin, Sentence
from ml.timeline import shares
from ml.wording import counted, day_in_words, days_in_words, listed

MOST_ESCALATIONS, MOST_DATED_SWITCHES = 2, 2
MOST_SEGMENTS = 12
POSTS_PER_PASSAGE = 12
MOST_LINKS = 12
QUOTE_LENGTH = 190  # code points
VERBS = {Direction.BETTER: "lifted", Direction.WORSE: "fell", None: "changed"}


def recurrence(
    aspect: Aspect, evidence: Sequence[Evidence], posts: Sequence[AnalysedPost], *, latest: bool
) -> str:
    """How often a difficulty came up. Silence since is counted, never explained."""
    if not aspect.topics or aspect.section == "strengths":
        return ""
    cited = {link.post.id for link in evidence}
    places = [
        place
        for place, post in enumerate(posts)
        if post.id in cited
        or any(found.topic in aspect.topics and found.status in ALERTING for found in post.findings)
    ]
    last = day_in_words(posts[places[-1]].day)
    since = counted(len(posts) - 1 - places[-1], "post")
    share = f"In {len(places):,} of {counted(len(posts), 'post')}."
    return f"{share} Last mentioned {last}; {since} since." if latest else share


def turns(posts: Sequence[AnalysedPost]) -> list[Sentence]:
    """One sentence on the steepest gradual changes and the sudden ones, if there were any."""
    gradual = [stretch for stretch in _stretches(posts) if stretch[0].change.escalation]
    gradual = [stretch for stretch in gradual if len(stretch) > 1]
    steepest = sorted(gradual, key=lambda s: sum(abs(p.mood or 0) for p in s))[-MOST_ESCALATIONS:]
    switches = [post for post in posts if post.change.switch]
    few = len(switches) <= MOST_DATED_SWITCHES
    dated = [(s[0], f"gradually over {days_in_words(s[0].day, s[-1].day)}") for s in steepest]
    dated += [(post, f"suddenly on {day_in_words(post.day)}") for post in switches if few]
    dated.sort(key=lambda turn: turn[0].posted_at)
    parts = [f"{VERBS[post.change.direction]} {how}" for post, how in dated]
    parts += [] if few else [f"swung suddenly {len(switches)} times"]
    if not parts:
        return []
    turning = {post.id: post for group in [*steepest, switches] for post in group}.values()
    strongest = sorted(turning, key=lambda post: -abs(post.mood or 0))[:MOST_LINKS]
    days = min(post.day for post in turning), max(post.day for post in turning)
    evidence = [_mood_passage(post) for post in strongest]
    return [
        Sentence(f"Mood {listed(parts)}.", Origin.COMPUTED, evidence, "Mood in the posts", days)
    ]


def timeline_in_brief(posts: Sequence[AnalysedPost]) -> list[Sentence]:
    """One passage in the client's words for each stretch between changes."""
    # One passage cannot stand for a stretch of many months, so a long one is divided.
    longest = max(POSTS_PER_PASSAGE, len(posts) // MOST_SEGMENTS)
    stretches = [
        part
        for stretch in _stretches(posts)
        for part in shares(stretch, -(-len(stretch) // longest))
    ]
    sentences = []
    # A long timeline has too many stretches to read, so neighbours share a passage.
    for group in shares(stretches, min(len(stretches), MOST_SEGMENTS)):
        members = [post for stretch in group for post in stretch]
        change = members[0].change if len(group) == 1 else Change()
        subject = change.name if change else ""
        telling = members[0] if change.switch else _most_telling(members)
        passage = Evidence(telling, widened(telling, _mood_passage(telling).span, QUOTE_LENGTH))
        sentences.append(Sentence.quoting(passage, subject, (members[0].day, members[-1].day)))
    return sentences


def _stretches(posts: Sequence[AnalysedPost]) -> list[Sequence[AnalysedPost]]:
    return [posts[segment] for segment in segments([post.change for post in posts])]


def _most_telling(posts: Sequence[AnalysedPost]) -> AnalysedPost:
    """A post that has something to say, in the mood of its stretch rather than against it."""
    lean = 1 if sum(post.mood or 0 for post in posts) > 0 else -1
    return max(posts, key=lambda post: lean * (post.mood or 0) + 0.5 * bool(post.findings))


def _mood_passage(post: AnalysedPost) -> Evidence:
    """The sentence that best shows the post's mood."""
    glad = (post.mood or 0) > 0
    affirmed = [finding for finding in post.findings if finding.status is Status.PRESENT]
    best = max(affirmed, key=lambda f: ((f.topic in STRENGTHS) == glad, f.score), default=None)
    return Evidence(post, best.span if best else split_sentences(post.text)[0])
