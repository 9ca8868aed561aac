"""What a model made of a post. All of it is replaced when the post is analysed again."""

from typing import Any

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import F, Q

from ml.analysis import results
from ml.analysis.topics import TOPICS, Status
from ml.timeline import Span
from timelines.models.posts import Post


def _spans() -> "ArrayField[Any, list[list[int]]]":
    return ArrayField(ArrayField(models.PositiveIntegerField(), size=2))


class Spanned(models.Model):
    """A stretch of a post, in code points with the end excluded."""

    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()

    class Meta:
        abstract = True

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


class PerhapsSpanned(models.Model):
    """Something a clinician said, which hangs on a stretch of a post or else stands alone."""

    post = models.ForeignKey(Post, models.CASCADE, null=True, related_name="+")
    start = models.PositiveIntegerField(null=True)
    end = models.PositiveIntegerField(null=True)

    class Meta:
        abstract = True
        constraints = [
            models.CheckConstraint(
                name="%(class)s_has_a_whole_span_or_none",
                condition=Q(post=None, start=None, end=None)
                | Q(post__isnull=False, start__isnull=False, end__isnull=False, start__lt=F("end")),
            )
        ]

    @property
    def span(self) -> Span | None:
        return None if self.start is None or self.end is None else Span(self.start, self.end)


class Analysis(models.Model):
    post = models.OneToOneField(Post, models.CASCADE, primary_key=True, related_name="analysis")
    version = models.CharField(max_length=64)  # of the models, and of the client's details
    mood = models.FloatField(null=True)  # None when the post is not in English
    key_phrases = _spans()
    event_mentions = models.JSONField(null=True)  # None in the many posts that have none


class Finding(Spanned):
    post = models.ForeignKey(Post, models.CASCADE, related_name="+")
    topic = models.CharField(max_length=30)
    status = models.CharField(max_length=10)
    score = models.FloatField()

    class Meta:
        indexes = [models.Index(fields=["topic", "post"], name="findings_by_topic")]

    @property
    def topic_name(self) -> str:
        return TOPICS[self.topic]

    def plain(self) -> results.Finding:
        return results.Finding(self.span, self.topic, Status(self.status), self.score)


class Meanings(models.Model):
    """The vectors of a post's sentences, for search."""

    post = models.OneToOneField(Post, models.CASCADE, primary_key=True, related_name="+")
    spans = _spans()
    vectors = models.BinaryField()  # float16, a row for each span, as wide as the bundle makes it
