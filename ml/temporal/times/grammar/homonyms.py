"""Tell the names of times from the verbs, nouns and first names that are spelt the same."""

from ml.temporal.times.lexicon import (
    DETERMINERS,
    MONTHS,
    RANGE_JOINERS,
    SCHEDULING,
    SEASONS,
    SHORT_MONTHS,
    SHORT_WEEKDAYS,
    TIME_PREPOSITIONS,
    WEEKDAYS,
    words,
)
from ml.temporal.times.patterns import Place
from ml.temporal.times.tokens import SENTENCE_ENDS

CLAUSE_ENDS = SENTENCE_ENDS | words(", ; ) - and but when so because")
# What follows "the 19th" when it is a day, and not the 19th of something.
AFTER_A_DAY = (
    CLAUSE_ENDS
    | DETERMINERS
    | words("at i we for to until or is was with after around in this next from onwards only")
    | words("@ ( | : INTEGER DECIMAL CLOCK")
)

_HOMONYMS = words("may march mar jan april june jun august dec sep sat sun wed mon") | {*SEASONS}
_FIRST_NAMES = words("jan april june jun mar")
_MONTH_NAMES = frozenset(MONTHS | SHORT_MONTHS)
_WEEKDAY_NAMES = frozenset(WEEKDAYS | SHORT_WEEKDAYS)
_DAY_PARTS = words("morning afternoon evening night")
_AFTER_THE_VERB_MAY = words(
    """be have not or well also just never still even seem sound help need want get go make take
    come cause mean look feel change work as very explain happen"""
)


def ends_in_a_verb(at: Place) -> bool:
    """As "this may take a while" and "those 2 may help" do."""
    return at.last_text == "may" and at.after() in _AFTER_THE_VERB_MAY


def reads_as_a_time(at: Place) -> bool:
    """Whether a name that stands alone is a time: "in May" and "on Sat", but not "I sat"."""
    if at.end - at.start > 1 or at.key not in _HOMONYMS:
        return True
    if at.key in SHORT_WEEKDAYS:
        return _reads_as_a_weekday(at)
    if at.key in SEASONS:
        lead = at.before(2) if at.before() == "the" else at.before()
        return (
            lead in TIME_PREPOSITIONS | {"of", "over", "all", "for"}
            and lead != "on"
            and at.after() != "of"
        )
    return _reads_as_a_month(at)


def _reads_as_a_weekday(at: Place) -> bool:
    introduced = at.before() in SCHEDULING or at.before() in words("on since until by from")
    introduced |= at.key != "sun" and at.before() in ("for", "about", "do")
    has_a_part = at.after() in _DAY_PARTS | {"CLOCK"} or at.after(2) in ("am", "pm")
    is_the_subject = at.key != "sun" and at.opens_sentence and at.after() in ("was", "is")
    is_an_alternative = at.before() in ("or", "-", "/") and at.before(2) in _DAY_PARTS
    is_a_heading = at.opens_sentence and at.after() in (":", "(", "@")
    is_capitalised = at.text.istitle() and not at.opens_sentence and at.key != "sun"
    ends_a_clause = at.key == "mon" and at.before() != "'" and at.after() in CLAUSE_ENDS
    signs = introduced, has_a_part, is_the_subject, is_an_alternative, is_a_heading, is_capitalised
    return any(signs) or ends_a_clause or _is_one_of_several(at, _WEEKDAY_NAMES)


def _reads_as_a_month(at: Place) -> bool:
    if ends_in_a_verb(at) or (at.after() == "'s" and at.key in _FIRST_NAMES):
        return False
    lead = at.before(2) if at.before() in ("about", "like", "maybe") else at.before()
    if lead in TIME_PREPOSITIONS | {"of", "all"} or _is_one_of_several(at, _MONTH_NAMES):
        return True
    capitalised = at.text[0].isupper()
    if at.before() in ("to", "for", "is", "was", "'s", "already", "almost", "nearly", "hello"):
        return at.after() in CLAUSE_ENDS and (
            capitalised or at.before() != "to" or at.key not in ("may", "march")
        )
    if not capitalised or at.key in _FIRST_NAMES:
        return False
    if at.key in ("sep", "dec"):
        return True
    if at.key == "may":  # "May was hard", but not "May I?" or "Aunt May".
        return at.opens_sentence and at.after() in ("was", "is", "has")
    return at.before() not in DETERMINERS | {"'s"} and at.after() not in ("on", "for", "against")


def _is_one_of_several(at: Place, names: frozenset[str]) -> bool:
    """As in "May-June" and "Fri or Sat"."""
    before = at.before(2) if at.before() in RANGE_JOINERS else at.before()
    after = at.after(2) if at.after() in RANGE_JOINERS else at.after()
    return before in names or after in names
