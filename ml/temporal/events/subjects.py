"""Whose event a keyword tells of."""

from enum import StrEnum, auto
from itertools import pairwise

from ml.temporal.events.keywords import Keyword
from ml.temporal.events.pack_files import Form, Person
from ml.temporal.events.passage import Passage
from ml.temporal.events.word_classes import CLAUSE_BREAKS, FINITE_VERBS, PEOPLE, Tag, words

_REACH = 30  # Tokens searched; the bound keeps the time linear.
_CARING = words(
    """prescribed prescribing diagnosed confirmed said says added wrote put sent found made
    did called calls calling took removed"""
)
_SAID_OF_THE_BEREAVED = words(
    "lost lose losing buried without widow widower widowed miscarried miscarriage"
)
_THIRD_PERSON = words("is has says seems sounds wants needs does likes hates keeps thinks")
_KNOWN_BY_TITLE = words("mum mom mam dad mother father nan nana gran grandma grandad grandpa")
_MODIFIERS = frozenset({Tag.WORD, Tag.NUMBER, Tag.ADVERB, Tag.TIME})
_AUXILIARIES = frozenset({Tag.ADVERB, Tag.HAVE, Tag.IS, Tag.WAS, Tag.MODAL, Tag.NOT, Tag.TIME})


class Subject(StrEnum):
    WRITER = auto()  # for a death, someone close to the writer
    UNSTATED = auto()  # "got fired today"
    CARRIED_OVER = auto()  # "Mum is ill. Started lithium today."
    CARER = auto()  # "the GP prescribed lithium"
    NAMED = auto()  # "Jean died"
    OTHER = auto()
    ANYONE = auto()  # "you", "people"
    THING = auto()


def subject_of(keyword: Keyword, passage: Passage) -> Subject:
    inside = {passage.tags[index] for index in keyword.at}
    start = keyword.at.start
    happens_to = keyword.type.happens_to
    if happens_to is Person.SOMEONE_CLOSE and not inside & {Tag.MY, Tag.WRITER}:
        return _whose_loss(keyword, passage)
    if inside & {Tag.ME, Tag.WRITER}:
        return Subject.WRITER
    if happens_to is Person.WRITER and _is_done_to_another(keyword, passage):
        return Subject.OTHER
    if Tag.MY in inside and passage.tag(start) is not Tag.PREPOSITION:
        return Subject.WRITER
    if happens_to is Person.COUPLE and passage.word(start) in ("he", "she"):
        return Subject.NAMED
    if owner := _owner(start, passage):
        return owner
    if passage.tags[start] is Tag.CARER and keyword.form is not Form.HINT:
        return Subject.CARER
    if happens_to is Person.COUPLE and keyword.loose and _is_one_person(start, passage):
        return Subject.NAMED
    return _actor(start, passage)


def _is_one_person(start: int, passage: Passage) -> bool:
    """A name or pronoun that leaves, with nobody to leave but the writer: "Sam moved out"."""
    before = start - 1 - (passage.tag(start - 1) in (Tag.ADVERB, Tag.HAVE))
    is_person = passage.tag(before) is Tag.NAME or passage.word(before) in ("he", "she")
    return is_person and passage.tag(before - 1) not in (Tag.AND, Tag.LOVED_ONE, Tag.PERSON)


def _is_done_to_another(keyword: Keyword, passage: Passage) -> bool:
    """As in "started my son on lithium" and "lost her job"."""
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
            return Subject.CARER if _is_a_carer(index, start, passage) else Subject.OTHER
        if tag is Tag.NAME and passage.tag(index - 1) is Tag.CARER:  # "Dr Okafor"
            return Subject.CARER
        if _joins_the_writer(index, passage) and index + 2 >= start:
            return Subject.WRITER
        if tag in PEOPLE and not _is_object(index, passage):
            return _person(index, passage)
        if tag is Tag.WORD and _is_a_thing_acting(index, start, passage):
            return Subject.CARER if _is_a_carer(index, start, passage) else Subject.THING
        if tag is Tag.THEIR and passage.tag(index + 1) in (Tag.PAST, Tag.BEEN, Tag.ING):
            return Subject.OTHER  # "Sam's started lithium"
    if _goes_on_in_the_third_person(start, passage):
        return Subject.OTHER
    return Subject.CARRIED_OVER if _follows_another(start, passage) else Subject.UNSTATED


def _goes_on_in_the_third_person(start: int, passage: Passage) -> bool:
    """As in "Finished chemo in May and is back at work"."""
    rest = passage.words[start : passage.sentence(start).stop]
    pairs = pairwise(rest[: rest.index("i")] if "i" in rest else rest)
    return any(join in ("and", ",", "but") and verb in _THIRD_PERSON for join, verb in pairs)


def _follows_another(start: int, passage: Passage) -> bool:
    """Whether a sentence with no subject goes on from one about someone else."""
    sentence = passage.sentence(start)
    if sentence.start == 0 or Tag.WRITER in passage.tags[sentence.start : sentence.stop]:
        return False
    earlier = passage.sentence(sentence.start - 1)
    if Tag.WRITER in passage.tags[earlier.start : earlier.stop]:
        return False
    others = (Tag.LOVED_ONE, Tag.PERSON, Tag.NAME, Tag.THEY)
    return any(passage.tags[i] in others and not _is_object(i, passage) for i in earlier)


def _whose_loss(keyword: Keyword, passage: Passage) -> Subject:
    """For a death, the subject should be someone close to the writer."""
    start = keyword.at.start
    is_a_noun = keyword.form is Form.AFTERMATH and len(keyword.at) == 1
    if is_a_noun and passage.tag(start - 1) is not Tag.THEIR:  # "the funeral"
        return Subject.UNSTATED
    if not _SAID_OF_THE_BEREAVED.isdisjoint(passage.words[start : keyword.at.stop]):
        return _actor(start, passage)
    if passage.tag(start) in (Tag.LOVED_ONE, Tag.THEY):
        start += 1
    elif {"his", "her"} & {passage.word(start), passage.word(start - 1)}:
        return _closeness(_person_before(start, passage), passage)
    for index in _leftwards(start, passage):
        tag = passage.tags[index]
        if tag is Tag.THEY:
            return _closeness(_person_before(index, passage), passage)
        if tag in PEOPLE:
            return _closeness(index, passage)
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
    is_anothers = introducer is Tag.THEIR or passage.word(person - 1) in ("the", "their")
    return Subject.OTHER if is_anothers else Subject.WRITER


def _person(index: int, passage: Passage) -> Subject:
    match passage.tags[index]:
        case Tag.CARER:
            return Subject.CARER
        case Tag.ANYONE:
            return Subject.ANYONE
    return Subject.OTHER


def _is_a_carer(subject: int, start: int, passage: Passage) -> bool:
    """Whoever prescribes or diagnoses is a carer, unless it is done to them."""
    between = passage.tags[subject + 1 : start]
    is_active = {Tag.ADVERB, Tag.HAVE, Tag.IS, Tag.TIME}.issuperset(between)
    return is_active and passage.word(start) in _CARING


def _person_before(pronoun: int, passage: Passage) -> int | None:
    """The last person introduced as one: "my brother", "Mum", "this guy", but not "child care"."""
    for index in range(pronoun - 1, max(pronoun - 3 * _REACH, -1), -1):
        if passage.tags[index] in PEOPLE - {Tag.ANYONE, Tag.CARER} and (
            passage.tag(_introducer(index, passage)) in (Tag.MY, Tag.THEIR, Tag.DETERMINER)
            or passage.tags[index] is Tag.NAME
            or passage.words[index] in _KNOWN_BY_TITLE
        ):
            return index
    return None


def _leftwards(start: int, passage: Passage) -> list[int]:
    """The sentence before `start`, backwards, without an aside: ", who is nine,", ", Derek,"."""
    indexes = list(range(start - 1, max(passage.sentence(start).start, start - _REACH) - 1, -1))
    commas = [index for index in indexes if passage.tags[index] is Tag.COMMA]
    if len(commas) < 2:
        return indexes
    closes, opens = commas[:2]
    is_a_name = closes == start - 1 and closes - opens <= 3 and passage.tag(opens - 1) in PEOPLE
    if is_a_name or passage.tag(opens + 1) is Tag.WHO:
        return [index for index in indexes if not opens <= index <= closes]
    return indexes


def _introducer(noun: int, passage: Passage) -> int:
    """The token before a noun and its adjectives."""
    before = range(noun - 1, noun - 4, -1)
    return next((i for i in before if passage.tag(i) not in (Tag.WORD, Tag.NUMBER)), noun - 4)


def _is_object(person: int, passage: Passage) -> bool:
    following = person + 1
    while passage.tag(following) is Tag.ADVERB and following < person + 4:
        following += 1
    if passage.tag(following) in FINITE_VERBS or Tag.WHO in passage.tags[following : following + 2]:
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
    verb_follows = passage.tag(start) in FINITE_VERBS
    between = passage.tags[noun + 1 : start]
    introducer = _introducer(noun, passage)
    is_introduced = passage.tag(introducer) in (Tag.DETERMINER, Tag.MY)
    is_object = passage.tag(introducer - 1) in FINITE_VERBS | {Tag.PREPOSITION, Tag.TO}
    return verb_follows and _AUXILIARIES.issuperset(between) and is_introduced and not is_object
