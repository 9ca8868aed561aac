"""Pairs a keyword with the dates near it, and says how the words join the two."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import pairwise, product

from ml.temporal.events.keywords import Keyword
from ml.temporal.events.pack_files import Form
from ml.temporal.events.passage import Passage
from ml.temporal.events.word_classes import (
    CLAUSE_BREAKS,
    FINITE_VERBS,
    SUBJECT_PRONOUNS,
    Tag,
)
from ml.temporal.times import TimeExpression
from ml.temporal.times.periods import Period

_DATES_EACH_SIDE = 3
_POINTERS = set(product(("that", "this", "it", "which"), ("was", "happened"))) | {
    ("found", "out"),
    ("the", "news"),
    ("the", "call"),
    ("as", "of"),
}
_SCENE_LASTS_SENTENCES = 3
_LATELY_DAYS = 14
_UNCOUNTED = ("years", "yrs", "decades", "months", "ages", "many")
_LONGEST_PATH = 45  # tokens


class Attachment(StrEnum):
    SAME_CLAUSE = auto()  # "I was fired in May"
    LISTED = auto()  # "I was admitted in May and in July"
    APPOSED = auto()  # "I was fired, in May"
    SETS_THE_SCENE = auto()  # "In May I was late twice and got fired"
    EARLIER_STEP = auto()  # "I saw the GP in May and she prescribed lithium"
    LATER_STEP = auto()  # "I was fired and moved home in May"
    OTHER_CLAUSE = auto()
    UNRELATED = auto()  # "I drank for the first time since May"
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
    crosses_sentences: bool
    is_uncounted: bool

    @property
    def period(self) -> Period | None:
        """None also for "years ago", which is too vague to be put on a chart."""
        time = self.time
        if time.earliest is None or time.latest is None or self.is_uncounted:
            return None
        return Period(time.earliest, time.latest)

    @property
    def is_unplaced(self) -> bool:
        """Whether the words give a time that cannot be put on the calendar."""
        return self.period is None and self.time.role != "duration"

    def passes_another(self, keyword: Keyword, keywords: Sequence[Keyword]) -> bool:
        """Whether another event stands between the keyword and the date."""
        first = bisect_left(keywords, self.path.start, key=lambda other: other.at.start)
        last = bisect_left(keywords, self.path.stop, key=lambda other: other.at.start)
        return any(
            other.type is not keyword.type and other.form is not Form.BACKGROUND
            for other in keywords[first:last]
            if not other.adrift
        )


def links_from(keyword: Keyword, passage: Passage) -> Iterator[Link]:
    """A link to each nearby time in the keyword's sentence or the sentences on either side."""
    start, stop = keyword.at.start, keyword.at.stop
    here = passage.sentence_number(start)
    middle = bisect_left(passage.times, start, key=lambda found: found[0].start)
    for at, time in passage.times[max(middle - _DATES_EACH_SIDE, 0) : middle + _DATES_EACH_SIDE]:
        date_first = at.start < start
        path = range(at.stop, start) if date_first else range(stop, at.start)
        sentences_away = abs(passage.sentence_number(at.start) - here)
        is_the_last_before = middle > 0 and at == passage.times[middle - 1][0]
        still_the_scene = is_the_last_before and is_lately(time, passage)
        reach = _SCENE_LASTS_SENTENCES if still_the_scene else 1
        if sentences_away > reach or len(path) > _LONGEST_PATH:
            continue
        if is_the_last_before and _has_lasted_since(keyword, passage):
            attachment = Attachment.POINTS_BACK
        elif sentences_away:
            attachment = Attachment.SENTENCE_BEFORE if date_first else _from_next(at, passage)
        elif _is_the_time_before(at, time, passage):
            attachment = Attachment.UNRELATED
        elif _counts_what_it_ended(keyword, at, time, passage):
            attachment = Attachment.OTHER_CLAUSE
        elif date_first:
            attachment = _from_before(at, time, path, passage)
        else:
            attachment = _from_after(path, passage)
        is_uncounted = passage.words[at.start] in _UNCOUNTED
        yield Link(time, at, path, date_first, attachment, sentences_away > 0, is_uncounted)


def is_lately(time: TimeExpression, passage: Passage) -> bool:
    return time.earliest is not None and 0 <= (passage.day - time.earliest).days <= _LATELY_DAYS


def _is_the_time_before(date: range, time: TimeExpression, passage: Passage) -> bool:
    """As in "for the first time since May" and "for the first time in two years"."""
    before = passage.words[max(date.start - 3, 0) : date.start]
    return ("first", "time") in pairwise(before) and time.role in ("since", "elapsed")


def _has_lasted_since(keyword: Keyword, passage: Passage) -> bool:
    """As in "It shut in May and I have been out of work ever since"."""
    after = keyword.at.stop + (passage.word(keyword.at.stop) == "ever")
    ends = passage.tag(after + 1) in (Tag.STOP, Tag.COMMA, Tag.AND)
    return keyword.form is Form.STATE and passage.word(after) == "since" and ends


def _counts_what_it_ended(
    keyword: Keyword, date: range, time: TimeExpression, passage: Passage
) -> bool:
    """In "two years sober, gone", the years are not the time since the relapse."""
    shares_a_word = keyword.at.start == date[-1] and passage.words[date[-1]] != "since"
    return shares_a_word and keyword.form is Form.ACT and time.role == "elapsed"


def _from_before(date: range, time: TimeExpression, path: range, passage: Passage) -> Attachment:
    tags = [passage.tags[index] for index in path]
    if not tags:
        return Attachment.SAME_CLAUSE
    if passage.words[path.start : path.start + 2] == [",", "when"] and CLAUSE_BREAKS.isdisjoint(
        tags[2:]
    ):
        return Attachment.SAME_CLAUSE  # "since May, when she died"
    is_since = "since" in (passage.words[date[-1]], passage.words[path[0]])
    if is_since and time.role != "elapsed":  # "my first Christmas since Dad died"
        return Attachment.OTHER_CLAUSE
    if "anniversary" in passage.words[path.start : path.stop] and time.role == "at":
        return Attachment.UNRELATED  # "today is the anniversary of her death"
    if passage.words[path[0]] == "about":  # "we talked today about the divorce"
        return Attachment.OTHER_CLAUSE
    fronted = is_since or time.anchor is not None or _opens_its_clause(date, passage)
    if fronted and (tags[0] is Tag.COMMA or passage.words[path[0]] in ("since", "when")):
        tags = tags[1:]
    if is_since and tags[-2:] == [Tag.AND, Tag.WRITER]:  # "a week since Sam and I split up"
        tags = tags[-1:]
    breaks = CLAUSE_BREAKS.intersection(tags)
    subjects = sum(tag in SUBJECT_PRONOUNS for tag in tags)
    if not breaks:
        is_one_clause = subjects <= fronted
        return Attachment.SAME_CLAUSE if is_one_clause else Attachment.OTHER_CLAUSE
    if breaks <= {Tag.AND, Tag.COMMA}:
        return Attachment.SETS_THE_SCENE if fronted else Attachment.EARLIER_STEP
    return Attachment.OTHER_CLAUSE


def _from_after(path: range, passage: Passage) -> Attachment:
    tags = [passage.tags[index] for index in path]
    joins = [passage.words[i] for i in path if passage.tags[i] in CLAUSE_BREAKS]
    if _points_back(path.stop, passage):
        return Attachment.POINTS_BACK
    if (Tag.AND, Tag.DETERMINER) in pairwise(tags) and tags[-1] in FINITE_VERBS:
        return Attachment.UNRELATED  # "once when Dad died, and the other time was today"
    # A keyword that is a noun leaves room for its own verb: "my last session was on Friday".
    first_break = next((n for n, tag in enumerate(tags) if tag in CLAUSE_BREAKS), len(tags))
    goes_on = not FINITE_VERBS.isdisjoint(tags[first_break:])
    has_a_subject = not SUBJECT_PRONOUNS.isdisjoint(tags) or (Tag.AND, Tag.MY) in pairwise(tags)
    if goes_on or has_a_subject:
        return Attachment.LATER_STEP if joins == ["and"] else Attachment.OTHER_CLAUSE
    if not passage.dated.isdisjoint(path):
        return Attachment.LISTED if joins else Attachment.APPOSED
    if Tag.AND in tags[-2:]:  # "I was fired and last night I cried"
        return Attachment.OTHER_CLAUSE
    if set(joins) <= {"since", "until", "till", "when", "as", "and", "or", "&"}:
        return Attachment.SAME_CLAUSE  # "diagnosed with anxiety and OCD in May"
    return Attachment.APPOSED


def _points_back(date_start: int, passage: Passage) -> bool:
    before = passage.words[max(date_start - 5, 0) : date_start]
    return any(pair in _POINTERS for pair in pairwise(before))


def _from_next(date: range, passage: Passage) -> Attachment:
    opening = passage.words[passage.sentence(date.start).start : date.start]
    refers = len(opening) <= 5 and _points_back(date.start, passage)
    is_bare = len(opening) <= 1 and passage.tag(date.stop) is Tag.STOP
    return Attachment.POINTS_BACK if refers or is_bare else Attachment.SENTENCE_AFTER


def _opens_its_clause(date: range, passage: Passage) -> bool:
    """Whether a date stands before its clause's verb."""
    start = passage.sentence(date.start).start
    for index in range(date.start - 1, max(start, date.start - 6) - 1, -1):
        tag = passage.tags[index]
        if tag in CLAUSE_BREAKS and passage.words[index] not in ("since", "when", "until"):
            return True
        if tag in FINITE_VERBS or tag is Tag.ING:
            return False
    return date.start - start < 6
