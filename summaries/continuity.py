"""Sets some posts against those before: what is new, what continues, what went unmentioned."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Q

from ml.analysis.topics import ALERTING, ALWAYS_QUOTED, Status
from ml.summarise.aspects import ASPECT_OF, ASPECTS, Aspect
from ml.wording import counted, day_in_words
from summaries.scope import Scope
from timelines.models.posts import PostQuerySet
from timelines.presenters.quotes import Quote, as_quote, with_words
from timelines.record import CareRecord

CLEAR = 0.8  # A difficulty is named only if some finding of it is this sure.
DIFFICULTIES = [
    topic
    for topic, aspect in ASPECT_OF.items()
    if aspect.section != "strengths" and topic not in ALWAYS_QUOTED
]


@dataclass(frozen=True)
class Thread:
    name: str
    latest: Quote
    posts_since: int | None = None  # only for one that these posts do not mention

    @property
    def last_mentioned(self) -> str:
        since = counted(self.posts_since or 0, "post")
        return f"last mentioned {day_in_words(self.latest.day)}; {since} since"


@dataclass(frozen=True)
class Continuity:
    new: list[Thread]
    continuing: list[Thread]
    unmentioned: list[Thread]  # most recent first


def continuity(record: CareRecord, scope: Scope) -> Continuity:
    now, clear_now = _latest_mentions(record, scope.posts(record))
    before, clear_before = _latest_mentions(record, scope.earlier_posts(record))
    named = [aspect for aspect in ASPECTS if aspect in clear_now | clear_before]
    quiet = sorted((a for a in named if a not in now), key=lambda a: before[a].day, reverse=True)
    # Only posts that were read for these topics can be silent about them.
    last_day = Q(day__lte=scope.period.last) if scope.period.last else Q()
    readable = record.posts.filter(last_day, analysis__mood__isnull=False)
    since = readable.aggregate(
        **{
            f"after_{aspect.word}": Count(
                "pk", filter=Q(posted_at__gt=before[aspect].post.posted_at)
            )
            for aspect in quiet
        }
    )
    return Continuity(
        new=[Thread(a.name, as_quote(now[a])) for a in named if a not in before],
        continuing=[Thread(a.name, as_quote(now[a])) for a in named if a in now and a in before],
        unmentioned=[Thread(a.name, as_quote(before[a]), since[f"after_{a.word}"]) for a in quiet],
    )


def _latest_mentions(
    record: CareRecord, posts: PostQuerySet
) -> tuple[dict[Aspect, Any], set[Aspect]]:
    """Even a doubtful mention counts as the last, since calling it silence could mislead."""
    findings = record.findings.filter(post__in=posts, topic__in=DIFFICULTIES, status__in=ALERTING)
    latest = findings.order_by("topic", "-post__posted_at", "-score").distinct("topic")
    quoted = with_words(record.findings.filter(pk__in=list(latest.values_list("pk", flat=True))))
    ordered = quoted.select_related("post").order_by("post__posted_at", "score")
    sure = findings.filter(status=Status.PRESENT, score__gte=CLEAR).values_list("topic", flat=True)
    clear = {ASPECT_OF[topic] for topic in sure.distinct()}
    return {ASPECT_OF[found.topic]: found for found in ordered}, clear
