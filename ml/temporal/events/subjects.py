"""Whose event a keyword tells of."""

from enum import StrEnum, auto

from ml.temporal.events.keywords import Keyword
from ml.temporal.events.passage import Passage
from ml.temporal.events.word_classes import CLAUSE_BREAKS, FINITE_VERBS, PEOPLE, Tag

_REACH = 30  # Tokens searched; the bound keeps the time linear.
_MODIFIERS = frozenset({Tag.WORD, Tag.NUMBER, Tag.ADVERB, Tag.TIME})
_AUXILIARIES = frozenset({Tag.ADVERB, Tag.HAVE, Tag.IS, Tag.WAS, Tag.MODAL, Tag.NOT, Tag.TIME})


class Subject(StrEnum):
    WRITER = auto()  # for a death, someone close to the writer
    UNSTATED = auto()  # "got fired today"
    CARER = auto()  # "the GP prescribed lithium"
    NAMED = auto()  # "Jean died"
    OTHER = auto()
    ANYONE = auto()  # "you", "people"
    THING = auto()


def subject_of(keyword: Keyword, passage: Passage) -> Subject:
    inside = {passage.tags[index] for index in keyword.at}
    start = keyword.at.start
    if keyword.type.happens_to_someone_close and not inside & {Tag.MY, Tag.WRITER}:
        return _whose_loss(keyword, passage)
    if inside & {Tag.ME, Tag.WRITER}:
        return Subject.WRITER
    if Tag.MY in inside and passage.tag(start) is not Tag.PREPOSITION:
        # "My sister took my pills" is rarer than "my mum was ill and [I] lost my job".
        return Subject.WRITER
    if _is_done_to_another(keyword, passage):
        return Subject.OTHER
    return _owner(start, passage) or _actor(start, passage)


def _is_done_to_another(keyword: Keyword, passage: Passage) -> bool:
    """As in "they put Dad on lithium", "lost her job" and "referred my son"."""
    for index in keyword.at[1:]:
        tag, following = passage.tags[index], passage.tag(index + 1)
        if tag is Tag.THEIR or (tag is Tag.LOVED_ONE and following is Tag.PREPOSITION):
            return index + 1 < keyword.at.stop
    return passage.tags[keyword.at.start] is Tag.THEIR


def _owner(start: int, passage: Passage) -> Subject | None:
    """The possessive before a noun: "my diagnosis", "Sam's first session"."""
    if passage.tag(start) in FINITE_VERBS | {Tag.BEEN, Tag.PREPOSITION}:
        return None
    for index in range(start - 1, start - 4, -1):
        match passage.tag(index):
            case Tag.MY:
                return Subject.WRITER
            case Tag.THEIR:
                return Subject.OTHER
            case tag if tag not in _MODIFIERS:
                break
    return None


def _actor(start: int, passage: Passage) -> Subject:
    """The nearest subject to the left, passing over people who are only objects."""
    for index in _leftwards(start, passage):
        tag = passage.tags[index]
        if tag is Tag.WRITER or (tag is Tag.ME and _leads_into(index, start, passage)):
            return Subject.WRITER
        if tag is Tag.THEM and _leads_into(index, start, passage):
            return Subject.OTHER
        if tag is Tag.THEY:
            person = _person_before(index, passage)
            return Subject.OTHER if person is None else _person(person, passage)
        if tag in PEOPLE and not _is_object(index, passage):
            return Subject.WRITER if _joins_the_writer(index, passage) else _person(index, passage)
        if tag is Tag.WORD and _is_a_thing_acting(index, start, passage):
            return Subject.THING
    return Subject.UNSTATED


def _whose_loss(keyword: Keyword, passage: Passage) -> Subject:
    """For a death, the subject should be someone close to the writer."""
    start = keyword.at.start
    if passage.word(start) in ("lost", "losing", "lose", "without", "miscarried", "had", "was"):
        return _actor(start, passage)
    if passage.tag(start) in (Tag.LOVED_ONE, Tag.THEY):
        start += 1
    elif passage.word(start) in ("his", "her"):
        return _closeness(_person_before(start, passage), passage)
    for index in _leftwards(start, passage):
        tag = passage.tags[index]
        if tag is Tag.THEY:
            return _closeness(_person_before(index, passage), passage)
        if tag in PEOPLE:
            return _closeness(index, passage)
        if tag is Tag.WRITER and passage.word(keyword.at[-1]).startswith("widow"):
            return Subject.WRITER
        is_adjacent = all(passage.tags[i] in _AUXILIARIES for i in range(index + 1, start))
        if tag in (Tag.WRITER, Tag.IT) or (tag in (Tag.WORD, Tag.ME) and is_adjacent):
            return Subject.THING
    return Subject.UNSTATED


def _closeness(person: int | None, passage: Passage) -> Subject:
    if person is None:
        return Subject.NAMED
    if passage.tags[person] is Tag.NAME and passage.tag(person - 1) is Tag.LOVED_ONE:
        person -= 1
    if passage.tags[person] is not Tag.LOVED_ONE:
        return Subject.NAMED if passage.tags[person] is Tag.NAME else Subject.OTHER
    introducer = passage.tag(_introducer(person, passage))
    is_anothers = introducer is Tag.THEIR or passage.word(person - 1) == "the"
    return Subject.OTHER if is_anothers else Subject.WRITER


def _person(index: int, passage: Passage) -> Subject:
    match passage.tags[index]:
        case Tag.CARER:
            return Subject.CARER
        case Tag.ANYONE:
            return Subject.ANYONE
    return Subject.OTHER


def _person_before(pronoun: int, passage: Passage) -> int | None:
    earlier = range(pronoun - 1, max(pronoun - 3 * _REACH, -1), -1)
    return next((i for i in earlier if passage.tags[i] in PEOPLE - {Tag.ANYONE}), None)


def _leftwards(start: int, passage: Passage) -> list[int]:
    """The sentence before `start`, backwards, without an aside such as ", who is nine,"."""
    indexes = list(range(start - 1, max(passage.sentence(start - 1).start, start - _REACH) - 1, -1))
    if start == passage.sentence(min(start, len(passage.words) - 1)).start:
        return []
    commas = [index for index in indexes if passage.tags[index] is Tag.COMMA]
    if len(commas) >= 2 and passage.tag(commas[1] + 1) is Tag.WHO:
        return [index for index in indexes if not commas[1] <= index <= commas[0]]
    return indexes


def _introducer(noun: int, passage: Passage) -> int:
    """The token before a noun and its adjectives."""
    before = range(noun - 1, noun - 4, -1)
    return next((i for i in before if passage.tag(i) not in (Tag.WORD, Tag.NUMBER)), noun - 4)


def _is_object(person: int, passage: Passage) -> bool:
    following = person + 1
    while passage.tag(following) is Tag.ADVERB and following < person + 4:
        following += 1
    if passage.tag(following) in FINITE_VERBS | {Tag.WHO}:
        return False
    before = _introducer(person, passage)
    if passage.tag(before) in (Tag.MY, Tag.THEIR, Tag.DETERMINER):
        before -= 1
    if passage.tag(following) is Tag.TO:  # "I took my son to hospital"
        return passage.tag(before) is Tag.PREPOSITION
    return passage.tag(before) in FINITE_VERBS | {Tag.PREPOSITION, Tag.TO, Tag.ING}


def _joins_the_writer(person: int, passage: Passage) -> bool:
    """As in "me and my girlfriend"."""
    before = passage.words[max(person - 3, 0) : person]
    return before[:2] == ["me", "and"] or before[-2:] == ["me", "and"]


def _leads_into(pronoun: int, start: int, passage: Passage) -> bool:
    """Whether an object is also the one to act: "got me into therapy", "told him to stop"."""
    between = passage.tags[pronoun + 1 : start]
    return len(between) <= 3 and CLAUSE_BREAKS.isdisjoint(between)


def _is_a_thing_acting(noun: int, start: int, passage: Passage) -> bool:
    """As in "the pots were fired" and "the group broke up"."""
    verb_follows = passage.tag(noun + 1) in FINITE_VERBS and passage.tag(start) is Tag.PAST
    between = passage.tags[noun + 1 : start]
    return (
        verb_follows
        and _AUXILIARIES.issuperset(between)
        and passage.tag(_introducer(noun, passage)) is Tag.DETERMINER
        and passage.tag(_introducer(noun, passage) - 1) in CLAUSE_BREAKS
    )
