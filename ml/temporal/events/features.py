"""What the two classifiers see (Table 2 of the paper).

A feature is a string. Those of structure name no event, so they carry over to a clinic's own
pack. Those of wording start with `WORDING`, and training trusts them less.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ml.temporal.events.clauses import Clause, Modality
from ml.temporal.events.keywords import Keyword
from ml.temporal.events.links import Attachment, Link
from ml.temporal.events.passage import Passage
from ml.temporal.events.word_classes import FINITE_VERBS, Tag
from ml.temporal.times.periods import Period

WORDING = "~"


def keyword_features(keyword: Keyword, clause: Clause, passage: Passage) -> list[str]:
    """What both classifiers see: the keyword, its verb, subject, tense, modality and negation."""
    form = keyword.form
    structure = [
        f"form={form}",
        f"subject={clause.subject}",
        f"subject={clause.subject} {form}",
        f"tense={clause.tense}",
        f"tense={clause.tense} {form}",
        f"modality={clause.modality}",
        f"negated={clause.negated}",
    ]
    return structure + [WORDING + feature for feature in _wording(keyword, clause, passage)]


def constraint_features(links: Sequence[Link], passage: Passage) -> list[str]:
    """Which way the keyword's own clause looks. The present tense is also used for plans."""
    return [
        f"looks={_direction(link, passage)}"
        for link in links
        if link.attachment is Attachment.SAME_CLAUSE
    ]


def date_features(
    keyword: Keyword,
    clause: Clause,
    link: Link,
    links: Sequence[Link],
    keywords: Sequence[Keyword],
    passage: Passage,
) -> list[str]:
    """How one date is joined to the keyword, and whether either has a better partner."""
    form, time, attachment = keyword.form, link.time, link.attachment
    direction = _direction(link, passage)
    dates_a_start = time.role in ("since", "elapsed")
    has_its_own = any(o is not link and o.attachment is Attachment.SAME_CLAUSE for o in links)
    path_tags = [passage.tags[index] for index in link.path]
    preposition = passage.word(link.at.start - 1)
    structure = [
        f"attachment={attachment}",
        f"attachment={attachment} {form}",
        f"role={time.role} {form}",
        f"role={time.role} {clause.tense}",
        f"starts={dates_a_start} {form} {attachment is Attachment.SAME_CLAUSE}",
        f"starts={dates_a_start} {attachment}",
        f"direction={direction} {clause.tense}",
        f"direction={direction} {form}",
        f"direction={direction} planned={clause.modality is Modality.PLAN}",
        f"has its own date={has_its_own}",
        f"nearer keyword={_has_a_nearer_keyword(link, keyword, keywords)}",
        f"subordinate={clause.opener in ('since', 'after', 'before', 'when')} {link.date_first}",
        f"repeated={clause.repeated}",
        f"path length={len(link.path).bit_length()}",
        f"path verbs={min(sum(tag in FINITE_VERBS for tag in path_tags), 3)} {link.date_first}",
    ]
    wording = [
        f"date type={time.kind} {time.precision}",
        f"date preposition={preposition}",
        f"date preposition={preposition} {form}",
        f"after date={passage.tag(link.at.stop)} {link.date_first}",
        *_date_verb(link, passage),
        *(f"path word={passage.words[i]}" for i in link.path[:8] if not link.crosses_sentences),
    ]
    if len(link.path) <= 4:
        wording.append(f"tag path={' '.join(path_tags)} {link.date_first}")
        wording.append(f"word path={' '.join(passage.words[i] for i in link.path)}")
    return structure + [WORDING + feature for feature in wording]


def news_features(keyword: Keyword, clause: Clause, passage: Passage) -> list[str]:
    """Whether a keyword with no date of its own is told as news: "just got fired"."""
    leading = {passage.words[index] for index in [*clause.lead, *keyword.at]}
    marked = clause.recent or not leading.isdisjoint({"just", "finally", "officially"})
    looks_far_back = any(
        time.latest and (passage.day - time.latest).days > 30 for _, time in passage.times[:8]
    )
    features = [
        "any",
        f"marked={marked}",
        f"form={keyword.form}",
        f"tense={clause.tense}",
        f"subject={clause.subject}",
        f"subordinate={bool(clause.opener) and clause.opener != 'so'}",
        f"repeated={clause.repeated}",
        f"ends sentence={passage.tag(clause.tail.stop) is Tag.STOP}",
        f"sentence={min(passage.sentence_number(keyword.at.start), 2)}",
        f"sentence length={len(passage.sentence(keyword.at.start)).bit_length()}",
        f"looks far back={looks_far_back}",
    ]
    return [f"news {feature}" for feature in features]


def _wording(keyword: Keyword, clause: Clause, passage: Passage) -> Iterator[str]:
    start, stop = keyword.at.start, keyword.at.stop
    yield f"type={keyword.type.key} {keyword.form}"
    yield f"type={keyword.type.key} {clause.subject}"
    yield f"keyword={keyword.type.key} {passage.words[start]}"
    yield f"verb={clause.verb}"
    yield f"opener={clause.opener}"
    if clause.lead:
        yield f"subject tag={passage.tags[clause.lead.start]}"
    for side, at in (("before", clause.lead), ("after", clause.tail)):
        yield from (f"{side}={passage.words[i]}" for i in at if passage.tags[i] is not Tag.TIME)
    for left, right in pairwise([start - 2, start - 1, start]):
        yield f"bigram={passage.word(left)} {passage.word(right)}"
        yield f"tags={passage.tag(left)} {passage.tag(right)}"
    yield f"next={passage.word(stop)}"
    yield f"next tag={passage.tag(stop)}"


def _direction(link: Link, passage: Passage) -> str:
    if link.time.earliest is None or link.time.latest is None:
        return "unknown"
    gap = Period(link.time.earliest, link.time.latest).days_from(passage.day)
    return "back" if gap < 0 else "ahead" if gap > 0 else "now"


def _date_verb(link: Link, passage: Passage) -> Iterator[str]:
    for index in range(link.at.start - 1, link.at.start - 7, -1):
        if passage.tag(index) is Tag.STOP:
            return
        if passage.tags[index] in FINITE_VERBS:
            yield f"date verb={passage.words[index]}"
            yield f"date verb tense={passage.tags[index]}"
            return


def _has_a_nearer_keyword(link: Link, keyword: Keyword, keywords: Sequence[Keyword]) -> bool:
    """Whether another event stands between the keyword and the date."""
    first = bisect_left(keywords, link.path.start, key=lambda other: other.at.start)
    last = bisect_left(keywords, link.path.stop, key=lambda other: other.at.start)
    return any(other.type is not keyword.type for other in keywords[first:last])
