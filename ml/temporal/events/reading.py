"""Turns a post into the cases that the classifiers judge, alike in training and in use."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from ml.temporal.events import features
from ml.temporal.events.clauses import Clause, read_clause
from ml.temporal.events.keywords import Keyword, Vocabulary
from ml.temporal.events.links import Attachment, links_from
from ml.temporal.events.mention import Source
from ml.temporal.events.packs import Form
from ml.temporal.events.passage import Passage
from ml.temporal.times import TimeExpression
from ml.temporal.times.periods import Period
from ml.timeline import Post, Span

_JUST_NOW_DAYS = 2
_RECENTLY_DAYS = 45


@dataclass(frozen=True, slots=True)
class DateCase:
    period: Period
    source: Source
    sentence: Span
    features: list[str]


@dataclass(frozen=True, slots=True)
class KeywordCase:
    keyword: Keyword
    sentence: Span
    features: list[str]
    dates: list[DateCase]
    unplaced: bool


def read_post(
    post: Post, times: Sequence[TimeExpression], vocabulary: Vocabulary
) -> Iterator[KeywordCase]:
    tokens = vocabulary.tokenise(post.text)
    if keywords := vocabulary.keywords(tokens.words):
        passage = Passage(post, tokens, times)
        for keyword in keywords:
            yield _read_keyword(keyword, keywords, passage)


def _read_keyword(keyword: Keyword, keywords: Sequence[Keyword], passage: Passage) -> KeywordCase:
    clause = read_clause(keyword, passage)
    shared = features.keyword_features(keyword, clause, passage)
    sentence = passage.quotable(keyword.at)
    links = list(links_from(keyword.at, passage))
    tells_of_a_moment = keyword.form in (Form.ACT, Form.NAME)
    dates = [
        DateCase(
            Period(link.time.earliest, link.time.latest),
            Source.NEIGHBOUR if link.crosses_sentences else Source.SENTENCE,
            passage.quotable(link.at),
            shared + features.date_features(keyword, clause, link, links, keywords, passage),
        )
        for link in links
        if link.time.earliest and link.time.latest
        if tells_of_a_moment or not link.crosses_sentences
    ]
    own_times = [link.time for link in links if link.attachment is Attachment.SAME_CLAUSE]
    unplaced = any(time.earliest is None and time.role == "at" for time in own_times)
    if tells_of_a_moment and not unplaced and not any(time.earliest for time in own_times):
        as_news = shared + features.news_features(keyword, clause, passage)
        dates.append(DateCase(_lately(passage.day, clause), Source.POST_DAY, sentence, as_news))
    constraint = shared + features.constraint_features(links, passage)
    return KeywordCase(keyword, sentence, constraint, dates, unplaced)


def _lately(day: date, clause: Clause) -> Period:
    days = min(_RECENTLY_DAYS if clause.recent else _JUST_NOW_DAYS, day.toordinal() - 1)
    return Period(day - timedelta(days), day)
