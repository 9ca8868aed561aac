"""All that a clinician is told about some of a client's posts, on the page and in the case note."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

from django.db.models import Count, Max, Min

from ml.summarise.events import ALWAYS_QUOTED_EVENT
from ml.summarise.summary import SECTIONS
from ml.wording import counted, day_in_words, days_in_words
from summaries.continuity import Continuity, continuity
from summaries.edits import EditedSummary, Row, with_edits
from summaries.models import Summary
from summaries.scope import FEW_POSTS, Scope
from summaries.services.writing import fingerprint, latest_summary
from timelines.events import RecordedEvent, recorded_events
from timelines.models import Post
from timelines.models.posts import PostQuerySet
from timelines.presenters.quotes import SafetyQuotes, safety_quotes
from timelines.record import CareRecord

MOST_BACKGROUND_EVENTS = 6
MOST_SILENCES = 3


@dataclass(frozen=True)
class Brief:
    record: CareRecord
    scope: Scope

    @property
    def posts(self) -> PostQuerySet:
        return self.scope.posts(self.record)

    @cached_property
    def figures(self) -> dict[str, Any]:
        # The key is taken first, so that it never covers a post that the page has not shown.
        key = self.posts.key()
        return {"key": key} | self.posts.aggregate(
            count=Count("pk"),
            new=Count("pk") - Count("reviewed"),
            unanalysed=Count("pk") - Count("analysis"),
            not_english=Count("analysis") - Count("analysis__mood"),
            first=Min("day"),
            last=Max("day"),
        )

    @property
    def days(self) -> tuple[date, date] | None:
        """Of the first post and the last."""
        return (self.figures["first"], self.figures["last"]) if self.figures["count"] else None

    @property
    def is_few(self) -> bool:
        return bool(self.figures["count"] <= FEW_POSTS)

    @cached_property
    def posts_themselves(self) -> list[Post]:
        """If there are few; if there are none, the last one before the silence."""
        if not self.is_few:
            return []
        posts = self.posts if self.figures["count"] else self.scope.earlier_posts(self.record)
        ordered = posts.in_order().select_related("source", "analysis")
        return list(ordered if self.figures["count"] else ordered.reverse()[:1])

    @cached_property
    def summary(self) -> Summary | None:
        return None if self.is_few else latest_summary(self.record, self.scope)

    @cached_property
    def outdated(self) -> bool:
        if not self.summary:
            return False
        changed = self.summary.fingerprint != fingerprint(self.record, self.scope)
        return changed or bool(self.figures["unanalysed"])

    @property
    def obstacle(self) -> str:
        """Why nobody can vouch for these posts from what is shown here, if that is so."""
        if unanalysed := self.figures["unanalysed"]:
            return f"{counted(unanalysed, 'post')} still to be analysed."
        if self.outdated:
            return "Posts, findings or events have changed since the summary was written."
        return "" if self.is_few or self.summary else "These posts have no summary yet."

    @cached_property
    def edited(self) -> EditedSummary:
        sentences = (
            self.summary.sentences.prefetch_related("evidence__post") if self.summary else []
        )
        return with_edits(self.record, self.scope, list(sentences))

    @property
    def first_layer(self) -> list[tuple[str, str, list[Row]]]:
        return [(key, name, self.edited.sections[key]) for key, name in SECTIONS.items()]

    @cached_property
    def safety(self) -> tuple[SafetyQuotes, SafetyQuotes]:
        return safety_quotes(self.record)

    @cached_property
    def whole_record(self) -> dict[str, int]:
        """The safety pass covers every post, whatever the scope."""
        return self.record.posts.aggregate(
            read=Count("analysis"), unread=Count("pk") - Count("analysis")
        )

    @cached_property
    def has_past(self) -> bool:
        return self.scope.earlier_posts(self.record).exists()

    @cached_property
    def continuity(self) -> Continuity | None:
        if self.has_past and not self.figures["unanalysed"]:
            return continuity(self.record, self.scope)
        return None

    @cached_property
    def events(self) -> list[RecordedEvent]:
        return [event for event in recorded_events(self.record) if not event.rejected]

    @cached_property
    def background_events(self) -> list[RecordedEvent]:
        """The latest of those that earlier posts tell of, and all that a clinician added."""
        telling = {int(post) for e in self.events for post, _ in e.event.evidence[:1]}
        earlier = set(
            self.scope.earlier_posts(self.record)
            .filter(pk__in=telling)
            .values_list("pk", flat=True)
        )
        told = [
            e for e in self.events if e.event.evidence and int(e.event.evidence[0][0]) in earlier
        ]
        told.sort(key=lambda e: e.event.earliest or date.min)
        attempts = [each for each in told if each.event.type == ALWAYS_QUOTED_EVENT]
        kept = attempts + told[-MOST_BACKGROUND_EVENTS:]
        return [event for event in self.events if event in kept or not event.event.evidence]

    @cached_property
    def absences(self) -> list[str]:
        """Silences and missing days, which must never pass for calm."""
        record, period, today = self.record, self.scope.period, self.record.client.today
        written = list(record.posts.order_by("day").values_list("day", flat=True).distinct())
        if not written:
            return []
        last = min(period.last or today, today)
        reviewed_until = self._reviewed_until or date.max
        first = period.first or min(self.figures["first"] or last, reviewed_until)
        if first > last:
            return []
        stretches = {
            "No posts": record.coverage.silences(written, first, last),
            "Not imported": record.coverage.unknown(first, last),
        }
        notes = [f"{title}: {_latest(days)}." for title, days in stretches.items() if days]
        if foreign := self.figures["not_english"]:
            notes.append(f"Not in English, and read for safety only: {counted(foreign, 'post')}.")
        if self._reviewed_until and (late := self.posts.filter(day__lt=reviewed_until).count()):
            notes.append(
                f"Out of order: {counted(late, 'post')} from before "
                f"{day_in_words(reviewed_until)}, the day of the last post already reviewed."
            )
        return notes

    @property
    def inputs(self) -> set[int]:
        """These posts, those that they are set against, and any that dates an event here."""
        sets = [self.posts, self.scope.earlier_posts(self.record)]
        sets += [Post.objects.filter(pk__in=self.summary.posts.all())] if self.summary else []
        dating = {int(post) for each in self.background_events for post, _ in each.event.evidence}
        return dating.union(*(posts.values_list("pk", flat=True) for posts in sets))

    @cached_property
    def _reviewed_until(self) -> date | None:
        earlier = self.scope.earlier_posts(self.record)
        return earlier.aggregate(last=Max("day"))["last"] if self.scope.after_review else None


def _latest(stretches: list[tuple[date, date]]) -> str:
    shown = [days_in_words(*days) for days in stretches[-MOST_SILENCES:]]
    if more := len(stretches) - len(shown):
        shown.append(f"and {more} earlier")
    return "; ".join(shown)
