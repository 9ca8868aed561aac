"""Turns a post into the cases that the classifiers judge, alike in training and in use."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ml.temporal.events import estimates, features
from ml.temporal.events.clauses import Clause, Modality, Tense, read_clause
from ml.temporal.events.keywords import Keyword, Vocabulary
from ml.temporal.events.links import Attachment, Link, links_from
from ml.temporal.events.mention import Source
from ml.temporal.events.pack_files import Form
from ml.temporal.events.passage import Passage
from ml.temporal.events.people import Subject
from ml.temporal.events.tokens import Tokens
from ml.temporal.events.word_classes import words
from ml.temporal.times import TimeExpression
from ml.temporal.times.periods import Period
from ml.timeline import Post, Span

_CLOSE = (Attachment.SAME_CLAUSE, Attachment.APPOSED, Attachment.POINTS_BACK)
_DISTANT = (Attachment.SENTENCE_AFTER, Attachment.UNRELATED)
_INTRODUCING = words("in on at back just")
_LOOKING_BACK = words("when since after before until")
_BARE_VERBS = words("go get take start stop leave come see")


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
    if keywords := vocabulary.keywords(tokens.words, _tokens_of_dates(tokens, times)):
        passage = Passage(post, tokens, times)
        for keyword in keywords:
            yield _read_keyword(keyword, keywords, passage)


def _tokens_of_dates(tokens: Tokens, times: Sequence[TimeExpression]) -> set[int]:
    """Each plain date with the words that introduce it, which a phrase need not list."""
    found: set[int] = set()
    for time in times:
        if time.role == "at" and (at := tokens.within(time.start, time.end)):
            start = at.start
            while start and tokens.words[start - 1] in _INTRODUCING and at.start - start < 2:
                start -= 1
            found.update(range(start, at.stop))
    return found


def _read_keyword(keyword: Keyword, keywords: Sequence[Keyword], passage: Passage) -> KeywordCase:
    sentence = passage.quotable(keyword.at)
    if keyword.form is Form.BACKGROUND:
        return KeywordCase(keyword, sentence, [], [], unplaced=False, ruled_out=True)
    clause = read_clause(keyword, passage)
    shared = features.keyword_features(keyword, clause, passage)
    links = list(links_from(keyword, passage))
    own = [link for link in links if link.attachment is Attachment.SAME_CLAUSE]
    unplaced = any(link.is_unplaced for link in own)
    dates = []
    for link, stated in _stated_dates(keyword, clause, links):
        period = estimates.looking_ahead(stated, link, clause, passage)
        joining = features.date_features(keyword, clause, link, links, keywords, passage)
        source = _source(link, keyword, keywords)
        dates.append(DateCase(period, source, passage.quotable(link.at), shared + joining))
    if keyword.form in (Form.COUNT, Form.AFTERMATH):
        if not unplaced:
            estimate = estimates.count_back(keyword, links, passage)
            implied = features.estimate_features(keyword, clause, bool(own))
            dates.append(DateCase(estimate, Source.ESTIMATE, sentence, shared + implied))
    elif _could_be_news(keyword, clause) and not unplaced and not any(x.period for x in own):
        as_news = shared + features.news_features(keyword, clause, passage)
        dates.append(
            DateCase(estimates.day_of_news(clause, passage), Source.POST_DAY, sentence, as_news)
        )
    constraint = shared + features.constraint_features(keyword, links, passage)
    return KeywordCase(keyword, sentence, constraint, dates, unplaced, clause.rules_out_the_event)


def _stated_dates(
    keyword: Keyword, clause: Clause, links: Sequence[Link]
) -> Iterator[tuple[Link, Period]]:
    if keyword.form in (Form.COUNT, Form.AFTERMATH):
        return  # The date beside one of these is not the event's own.
    for link in links:
        if _may_date(link, keyword, clause) and (period := link.period):
            yield link, period


def _may_date(link: Link, keyword: Keyword, clause: Clause) -> bool:
    """The weaker a keyword, the closer its date must be."""
    if link.attachment in _CLOSE:
        return True
    if clause.modality is Modality.PLAN and link.date_first:
        return False  # What came earlier in the story does not date what is still to come.
    if link.attachment in _DISTANT or link.time.role == "elapsed":
        return False  # These nearly always belong to something else.
    in_reach = not keyword.loose or link.attachment is Attachment.SENTENCE_BEFORE
    return in_reach and _tells_of_a_moment(keyword)


def _could_be_news(keyword: Keyword, clause: Clause) -> bool:
    """Not "go to rehab", "I am leaving him" or "when Dad died"."""
    if clause.opener in _LOOKING_BACK and not clause.recent:
        return False
    unfinished = clause.tense in (Tense.INFINITIVE, Tense.GERUND) or clause.verb.endswith("ing")
    is_an_order = clause.subject is Subject.UNSTATED and clause.verb in _BARE_VERBS
    return _tells_of_a_moment(keyword) and not (unfinished or is_an_order)


def _tells_of_a_moment(keyword: Keyword) -> bool:
    return keyword.form in (Form.ACT, Form.NAME)


def _source(link: Link, keyword: Keyword, keywords: Sequence[Keyword]) -> Source:
    if link.attachment is Attachment.LISTED and not link.passes_another(keyword, keywords):
        return Source.LIST
    return Source.NEIGHBOUR if link.crosses_sentences else Source.SENTENCE
