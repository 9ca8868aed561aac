"""Finds the people in a sentence, and tells those who act from those who are acted on."""

from enum import StrEnum, auto

from ml.temporal.events.passage import Passage
from ml.temporal.events.word_classes import FINITE_VERBS, PEOPLE, Tag, words

REACH = 30  # Tokens searched; the bound keeps the time linear.
_KNOWN_BY_TITLE = words("mum mom mam dad mother father nan nana gran grandma grandad grandpa")
AUXILIARIES = frozenset({Tag.ADVERB, Tag.HAVE, Tag.IS, Tag.WAS, Tag.MODAL, Tag.NOT, Tag.TIME})


class Subject(StrEnum):
    WRITER = auto()  # for a death, someone close to the writer
    UNSTATED = auto()  # "got fired today"
    CARRIED_OVER = auto()  # "Mum is ill. Started lithium today."
    CARER = auto()  # "the GP prescribed lithium"
    NAMED = auto()  # "Jean died"
    OTHER = auto()
    ANYONE = auto()  # "you", "people"
    THING = auto()


def person_before(pronoun: int, passage: Passage) -> int | None:
    """The last person introduced as one: "my brother", "Mum", "this guy", but not "child care"."""
    for index in range(pronoun - 1, max(pronoun - 3 * REACH, -1), -1):
        if passage.tags[index] in PEOPLE - {Tag.ANYONE, Tag.CARER} and (
            passage.tag(introducer_of(index, passage)) in (Tag.MY, Tag.THEIR, Tag.DETERMINER)
            or passage.tags[index] is Tag.NAME
            or passage.words[index] in _KNOWN_BY_TITLE
        ):
            return index
    return None


def leftwards(start: int, passage: Passage) -> list[int]:
    """The sentence before `start`, backwards, without an aside: ", who is nine,", ", Derek,"."""
    indexes = list(range(start - 1, max(passage.sentence(start).start, start - REACH) - 1, -1))
    commas = [index for index in indexes if passage.tags[index] is Tag.COMMA]
    if len(commas) < 2:
        return indexes
    closes, opens = commas[:2]
    is_a_name = closes == start - 1 and closes - opens <= 3 and passage.tag(opens - 1) in PEOPLE
    if is_a_name or passage.tag(opens + 1) is Tag.WHO:
        return [index for index in indexes if not opens <= index <= closes]
    return indexes


def introducer_of(noun: int, passage: Passage) -> int:
    """The token before a noun and its adjectives."""
    before = range(noun - 1, noun - 4, -1)
    return next((i for i in before if passage.tag(i) not in (Tag.WORD, Tag.NUMBER)), noun - 4)


def is_object(person: int, passage: Passage) -> bool:
    following = person + 1
    while passage.tag(following) is Tag.ADVERB and following < person + 4:
        following += 1
    if passage.tag(following) in FINITE_VERBS or Tag.WHO in passage.tags[following : following + 2]:
        return False
    before = introducer_of(person, passage)
    if passage.tag(before) in (Tag.MY, Tag.THEIR, Tag.DETERMINER):
        before -= 1
    if passage.tag(following) is Tag.TO:  # "I took my son to hospital"
        return passage.tag(before) is Tag.PREPOSITION
    return passage.tag(before) in FINITE_VERBS | {Tag.PREPOSITION, Tag.TO, Tag.ING}
