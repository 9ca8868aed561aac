"""Pairs a keyword with the dates near it, and says how the words join the two."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto

from ml.temporal.events.passage import Passage
from ml.temporal.events.word_classes import (
    CLAUSE_BREAKS,
    FINITE_VERBS,
    SUBJECT_PRONOUNS,
    Tag,
)
from ml.temporal.times import TimeExpression

_DATES_EACH_SIDE = 3
_LONGEST_PATH = 45  # tokens


class Attachment(StrEnum):
    SAME_CLAUSE = auto()  # "I was fired in May"
    LISTED = auto()  # "I was admitted in May and in July"
    APPOSED = auto()  # "I was fired, in May"
    SETS_THE_SCENE = auto()  # "In May I was late twice and got fired"
    EARLIER_STEP = auto()  # "I saw the GP in May and she prescribed lithium"
    LATER_STEP = auto()  # "I was fired and moved home in May"
    OTHER_CLAUSE = auto()
    SENTENCE_BEFORE = auto()
    SENTENCE_AFTER = auto()
    POINTS_BACK = auto()  # "I was fired. That was in May."


@dataclass(frozen=True, slots=True)
class Link:
    time: TimeExpression
    at: range
    path: range  # the tokens between the keyword and the date
    date_first: bool
    attachment: Attachment

    @property
    def crosses_sentences(self) -> bool:
        return self.attachment in (
            Attachment.SENTENCE_BEFORE,
            Attachment.SENTENCE_AFTER,
            Attachment.POINTS_BACK,
        )


def links_from(keyword: range, passage: Passage) -> Iterator[Link]:
    """A link to each nearby time in the keyword's sentence or the sentences on either side."""
    here = passage.sentence_number(keyword.start)
    middle = bisect_left(passage.times, keyword.start, key=lambda found: found[0].start)
    for at, time in passage.times[max(middle - _DATES_EACH_SIDE, 0) : middle + _DATES_EACH_SIDE]:
        date_first = at.start < keyword.start
        path = range(at.stop, keyword.start) if date_first else range(keyword.stop, at.start)
        sentences_away = abs(passage.sentence_number(at.start) - here)
        if sentences_away > 1 or len(path) > _LONGEST_PATH:
            continue
        if sentences_away:
            attachment = Attachment.SENTENCE_BEFORE if date_first else _from_next(at, passage)
        elif date_first:
            attachment = _from_before(at, path, passage)
        else:
            attachment = _from_after(path, passage)
        yield Link(time, at, path, date_first, attachment)


def _from_before(date: range, path: range, passage: Passage) -> Attachment:
    tags = [passage.tags[index] for index in path]
    if not tags or tags == [Tag.CONJUNCTION]:  # "two years since the divorce"
        return Attachment.SAME_CLAUSE
    names_the_event = passage.words[date[-1]] == "since" or passage.words[path[0]] == "since"
    fronted = _opens_its_clause(date, passage)
    if fronted or names_the_event:
        is_joined = tags[0] in (Tag.COMMA, Tag.CONJUNCTION) and passage.words[path[0]] != "but"
        tags = tags[1:] if is_joined else tags
    breaks = CLAUSE_BREAKS.intersection(tags)
    subjects = sum(tag in SUBJECT_PRONOUNS for tag in tags)
    if not breaks:
        is_one_clause = subjects <= (fronted or names_the_event)
        return Attachment.SAME_CLAUSE if is_one_clause else Attachment.OTHER_CLAUSE
    if breaks <= {Tag.AND, Tag.COMMA}:
        return Attachment.SETS_THE_SCENE if fronted else Attachment.EARLIER_STEP
    return Attachment.OTHER_CLAUSE


def _from_after(path: range, passage: Passage) -> Attachment:
    tags = [passage.tags[index] for index in path]
    joins = [passage.words[i] for i in path if passage.tags[i] in CLAUSE_BREAKS]
    # A keyword that is a noun leaves room for its own verb: "my last session was on Friday".
    first_break = next((n for n, tag in enumerate(tags) if tag in CLAUSE_BREAKS), len(tags))
    goes_on = not FINITE_VERBS.isdisjoint(tags[first_break:])
    if goes_on or not SUBJECT_PRONOUNS.isdisjoint(tags):
        return Attachment.LATER_STEP if joins == ["and"] else Attachment.OTHER_CLAUSE
    if Tag.TIME in tags:
        return Attachment.LISTED if joins else Attachment.APPOSED
    if set(joins) <= {"since", "until", "till", "when", "as", "and", "or", "&"}:
        return Attachment.SAME_CLAUSE  # "diagnosed with anxiety and OCD in May"
    return Attachment.APPOSED


def _from_next(date: range, passage: Passage) -> Attachment:
    opening = passage.words[passage.sentence(date.start).start : date.start]
    refers = opening[:1] in (["that"], ["this"], ["it"]) and len(opening) <= 5
    is_bare = len(opening) <= 1 and passage.tag(date.stop) is Tag.STOP
    return Attachment.POINTS_BACK if refers or is_bare else Attachment.SENTENCE_AFTER


def _opens_its_clause(date: range, passage: Passage) -> bool:
    """Whether a date stands before its clause's verb, or after only "it has been"."""
    start = passage.sentence(date.start).start
    for index in range(date.start - 1, max(start, date.start - 6) - 1, -1):
        tag = passage.tags[index]
        if tag in CLAUSE_BREAKS and passage.words[index] not in ("since", "when", "until"):
            return True
        if tag in FINITE_VERBS or tag is Tag.ING:
            return False
    return date.start - start < 6
