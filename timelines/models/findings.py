"""What a model made of a post. All of it is replaced when the post is analysed again."""

from typing import Any

from django.contrib.postgres.fields import ArrayField
from django.db import models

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


class Analysis(models.Model):
    post = models.OneToOneField(Post, models.CASCADE, primary_key=True, related_name="analysis")
    version = models.CharField(max_length=64)  # of the models, and of the client's details
    mood = models.FloatField(null=True)  # None when the post is not in English
    key_phrases = _spans()


class Finding(Spanned):
    post = models.ForeignKey(Post, models.CASCADE, related_name="+")
    topic = models.CharField(max_length=30)
    status = models.CharField(max_length=10)
    score = models.FloatField()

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
