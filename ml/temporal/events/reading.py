"""Turns a post into the cases that the classifiers judge, alike in training and in use."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ml.temporal.events import estimates, features
from ml.temporal.events.clauses import read_clause
from ml.temporal.events.keywords import Keyword, Vocabulary
from ml.temporal.events.links import Attachment, Link, links_from
from ml.temporal.events.mention import Source
from ml.temporal.events.pack_files import Form
from ml.temporal.events.passage import Passage
from ml.temporal.times import TimeExpression
from ml.temporal.times.periods import Period
from ml.timeline import Post, Span

_CLOSE = (Attachment.SAME_CLAUSE, Attachment.APPOSED, Attachment.POINTS_BACK)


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
    ruled_out: bool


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
    links = list(links_from(keyword, passage))
    own = [link for link in links if link.attachment is Attachment.SAME_CLAUSE]
    unplaced = any(link.is_unplaced for link in own)
    dates = []
    for link, period in _stated_dates(keyword, links):
        joining = features.date_features(keyword, clause, link, links, keywords, passage)
        dates.append(DateCase(period, _source(link), passage.quotable(link.at), shared + joining))
    if keyword.form in (Form.COUNT, Form.AFTERMATH):
        if not unplaced:
            estimate = estimates.count_back(keyword, links, passage)
            implied = features.estimate_features(keyword, clause, bool(own))
            dates.append(DateCase(estimate, Source.ESTIMATE, sentence, shared + implied))
    elif _tells_of_a_moment(keyword) and not unplaced and not any(link.period for link in own):
        as_news = shared + features.news_features(keyword, clause, passage)
        dates.append(
            DateCase(estimates.day_of_news(clause, passage), Source.POST_DAY, sentence, as_news)
        )
    constraint = shared + features.constraint_features(keyword, links, passage)
    return KeywordCase(keyword, sentence, constraint, dates, unplaced, clause.rules_out_the_event)


def _stated_dates(keyword: Keyword, links: Sequence[Link]) -> Iterator[tuple[Link, Period]]:
    if keyword.form in (Form.COUNT, Form.AFTERMATH):
        return  # The date beside one of these is not the event's own.
    for link in links:
        if _may_date(link, keyword) and (period := link.period):
            yield link, period


def _may_date(link: Link, keyword: Keyword) -> bool:
    """The weaker a keyword, the closer its date must be."""
    if link.attachment in _CLOSE:
        return True
    if link.attachment is Attachment.SENTENCE_AFTER or link.time.role == "elapsed":
        return False  # These nearly always belong to something else.
    in_reach = not keyword.loose or link.attachment is Attachment.SENTENCE_BEFORE
    return in_reach and _tells_of_a_moment(keyword)


def _tells_of_a_moment(keyword: Keyword) -> bool:
    return keyword.form in (Form.ACT, Form.NAME)


def _source(link: Link) -> Source:
    if link.attachment is Attachment.LISTED:
        return Source.LIST
    return Source.NEIGHBOUR if link.crosses_sentences else Source.SENTENCE
