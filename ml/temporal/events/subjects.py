"""Whose event a keyword tells of."""

from itertools import pairwise

from ml.temporal.events.deaths import whose_loss
from ml.temporal.events.first_names import FIRST_NAMES
from ml.temporal.events.keywords import Keyword
from ml.temporal.events.pack_files import Form, Person
from ml.temporal.events.passage import Passage
from ml.temporal.events.people import (
    AUXILIARIES,
    REACH,
    Subject,
    introducer_of,
    is_object,
    leftwards,
)
from ml.temporal.events.word_classes import CLAUSE_BREAKS, FINITE_VERBS, PEOPLE, Tag, words

_CARING = words(
    """prescribed prescribing diagnosed confirmed said says added wrote put sent found made
    did called calls calling took removed"""
)
_TREATING = words("started stopped discontinued switched swapped changed introduced")
_LEAVING = words("broke ended called left moved walked filed finished packed gave end leave break")
_PARTNERS = words("boyfriend girlfriend bf gf partner husband wife fiance fiancee ex spouse hubby")
_SAID_OF_THE_BEREAVED = words(
    "lost lose losing buried without widow widower widowed miscarried miscarriage put"
)
_THIRD_PERSON = words("is has says seems sounds wants needs does likes hates keeps thinks")
_ONE_PERSON = FIRST_NAMES | {"he", "she"}
_MODIFIERS = frozenset({Tag.WORD, Tag.NUMBER, Tag.ADVERB, Tag.TIME})


def subject_of(keyword: Keyword, passage: Passage) -> Subject:
    inside = {passage.tags[index] for index in keyword.at}
    start = keyword.at.start
    happens_to = keyword.type.happens_to
    if happens_to is Person.SOMEONE_CLOSE and not inside & {Tag.MY, Tag.WRITER}:
        if _SAID_OF_THE_BEREAVED.isdisjoint(passage.words[start : keyword.at.stop]):
            return whose_loss(keyword, passage)
        return _actor(start, passage)
    if inside & {Tag.ME, Tag.WRITER}:
        return Subject.WRITER
    if happens_to is Person.WRITER and _is_done_to_another(keyword, passage):
        return Subject.OTHER
    if Tag.MY in inside and passage.tag(start) is not Tag.PREPOSITION:
        return Subject.WRITER
    if happens_to is Person.COUPLE and passage.word(start) in _ONE_PERSON:
        return Subject.NAMED
    if owner := _owner(start, passage):
        return owner
    if passage.tags[start] is Tag.CARER and keyword.form is not Form.HINT:
        return Subject.CARER
    if happens_to is Person.COUPLE and keyword.loose and _is_one_person(start, passage):
        return Subject.NAMED
    if happens_to is Person.COUPLE and _is_the_partner_leaving(start, passage):
        return Subject.WRITER
    actor = _actor(start, passage)
    if actor is Subject.CARER and keyword.loose and keyword.form is Form.STATE:
        return Subject.OTHER  # "the nurse has been here a week"
    if happens_to is Person.COUPLE and actor is Subject.CARRIED_OVER:
        return Subject.UNSTATED  # The other person was most likely the partner.
    return actor


def _is_one_person(start: int, passage: Passage) -> bool:
    """A name or pronoun that leaves, with nobody to leave but the writer: "Sam moved out"."""
    before = start - 1 - (passage.tag(start - 1) in (Tag.ADVERB, Tag.HAVE))
    is_person = passage.tag(before) is Tag.NAME or passage.word(before) in ("he", "she")
    return is_person and passage.tag(before - 1) not in (Tag.AND, Tag.LOVED_ONE, Tag.PERSON)


def _is_the_partner_leaving(start: int, passage: Passage) -> bool:
    """As in "my boyfriend of three years broke it off"."""
    people = PEOPLE | {Tag.WRITER, Tag.THEY}
    person = next((i for i in leftwards(start, passage) if passage.tags[i] in people), None)
    if person is None or passage.words[start] not in _LEAVING:
        return False
    is_anothers = passage.tag(introducer_of(person, passage)) is Tag.THEIR
    return passage.words[person] in _PARTNERS and not is_anothers


def _is_done_to_another(keyword: Keyword, passage: Passage) -> bool:
    """As in "started my son on lithium" and "lost her job"."""
    for index in keyword.at[1:]:
        tag, following = passage.tags[index], passage.tag(index + 1)
        if passage.words[index] == "on" and following is Tag.MY:
            return False  # "overdosed on my mother's pills"
        is_put_on = tag is Tag.THEM and passage.word(index + 1) in ("on", "in", "into")
        if tag is Tag.THEIR or is_put_on or (tag is Tag.LOVED_ONE and following is Tag.PREPOSITION):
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
    for index in leftwards(start, passage):
        tag = passage.tags[index]
        if tag is Tag.WRITER or (tag is Tag.ME and _leads_into(index, start, passage)):
            return Subject.WRITER
        if tag is Tag.THEM and _leads_into(index, start, passage):
            return Subject.OTHER
        if tag is Tag.THEY:
            cares = _is_a_carer(index, start, passage) or _gives_an_opinion(index, start, passage)
            return Subject.CARER if cares else Subject.OTHER
        if tag is Tag.NAME and passage.tag(index - 1) is Tag.CARER:  # "Dr Okafor"
            return Subject.CARER
        if _joins_the_writer(index, passage) and index + 2 >= start:
            return Subject.WRITER
        if _may_be_no_name(index, passage) and CLAUSE_BREAKS & {*passage.tags[index:start]}:
            break  # "Port went in and started chemo"
        if tag in PEOPLE and not is_object(index, passage):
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
    if not {Tag.WRITER, Tag.ME}.isdisjoint(passage.tags[earlier.start : earlier.stop]):
        return False
    others = (Tag.LOVED_ONE, Tag.PERSON, Tag.NAME, Tag.THEY)
    return any(
        passage.tags[i] in others and not (is_object(i, passage) or _may_be_no_name(i, passage))
        for i in earlier
    )


def _may_be_no_name(index: int, passage: Passage) -> bool:
    """Any word has a capital at the start of a sentence."""
    is_unknown = passage.tags[index] is Tag.NAME and passage.words[index] not in FIRST_NAMES
    return is_unknown and passage.tag(index - 1) is Tag.STOP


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
    verbs = _CARING | _TREATING if passage.words[subject] == "they" else _CARING
    return is_active and passage.word(start) in verbs


def _gives_an_opinion(pronoun: int, start: int, passage: Passage) -> bool:
    """As in "I saw a psychiatrist. She thinks it is OCD"."""
    has_met_one = Tag.CARER in passage.tags[max(pronoun - REACH, 0) : pronoun]
    return has_met_one and passage.tags[start] is Tag.IT and start - pronoun <= 4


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
    introducer = introducer_of(noun, passage)
    is_introduced = passage.tag(introducer) in (Tag.DETERMINER, Tag.MY)
    is_acted_on = passage.tag(introducer - 1) in FINITE_VERBS | {Tag.PREPOSITION, Tag.TO}
    return verb_follows and AUXILIARIES.issuperset(between) and is_introduced and not is_acted_on
