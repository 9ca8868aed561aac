"""Whether the one who died was close to the writer."""

from ml.temporal.events.keywords import Keyword
from ml.temporal.events.pack_files import Form
from ml.temporal.events.passage import Passage
from ml.temporal.events.people import (
    AUXILIARIES,
    REACH,
    Subject,
    introducer_of,
    leftwards,
    person_before,
)
from ml.temporal.events.word_classes import PEOPLE, Tag, words

_THEIRS = words("his hers theirs yours")


def whose_loss(keyword: Keyword, passage: Passage) -> Subject:
    """For a death, the subject should be someone close to the writer."""
    start = keyword.at.start
    is_a_noun = keyword.form is Form.AFTERMATH and len(keyword.at) == 1
    if is_a_noun and passage.tag(start - 1) is not Tag.THEIR:  # "the funeral"
        return Subject.UNSTATED
    if passage.tag(start) in (Tag.LOVED_ONE, Tag.THEY):
        start += 1
    elif {"his", "her"} & {passage.word(start), passage.word(start - 1)}:
        return _closeness_of_pronoun(start, passage)
    for index in leftwards(start, passage):
        tag = passage.tags[index]
        if tag is Tag.THEY:
            return _closeness_of_pronoun(index, passage)
        if tag in PEOPLE:
            return _closeness(index, passage)
        if _describes_a_loved_one(index, passage):
            continue
        is_adjacent = all(passage.tags[i] in AUXILIARIES for i in range(index + 1, start))
        if tag in (Tag.WRITER, Tag.IT) or (tag in (Tag.WORD, Tag.ME, Tag.THEM) and is_adjacent):
            return Subject.THING
    if passage.tag(keyword.at.start) is not Tag.PAST:
        return Subject.UNSTATED
    # "Died twice on that level" tells of no loss, unless it goes on from a person.
    person = person_before(start, passage)
    return Subject.THING if person is None else _closeness(person, passage)


def _describes_a_loved_one(index: int, passage: Passage) -> bool:
    """The last word of "a friend of mine" or "my friend from the ward"."""
    before = index - 1 - (passage.tag(index - 1) is Tag.DETERMINER)
    return passage.word(before) in ("of", "from", "at") and passage.tag(before - 1) is Tag.LOVED_ONE


def _closeness_of_pronoun(pronoun: int, passage: Passage) -> Subject:
    """A post may open on an unexplained "she". Far into one, she is someone we failed to follow."""
    person = person_before(pronoun, passage)
    if person is None:
        return Subject.NAMED if pronoun < 3 * REACH else Subject.OTHER
    return _closeness(person, passage)


def _closeness(person: int, passage: Passage) -> Subject:
    if passage.tags[person] is Tag.NAME and passage.tag(person - 1) is Tag.LOVED_ONE:
        person -= 1
    if passage.tags[person] is not Tag.LOVED_ONE:
        is_known = passage.tags[person] is Tag.NAME and passage.word(person - 1) != "of"
        return Subject.NAMED if is_known else Subject.OTHER
    introducer = passage.tag(introducer_of(person, passage))
    is_anothers = introducer is Tag.THEIR or passage.word(person - 1) in ("the", "their")
    is_of_another = passage.word(person + 1) == "of" and passage.word(person + 2) in _THEIRS
    return Subject.OTHER if is_anothers or is_of_another else Subject.WRITER
