"""Whether the clause around an expression looks back or ahead, judged from its nearest verb."""

from collections.abc import Iterator
from enum import Enum, auto

from ml.temporal.times.lexicon import DETERMINERS, SCHEDULING, SHORT_WEEKDAYS, WEEKDAYS, words
from ml.temporal.times.tokens import SENTENCE_ENDS, Tokens

_REACH = 16  # Tokens searched on each side; the bound keeps tagging linear.


class Tense(Enum):
    PAST = auto()
    PERFECT = auto()  # "have been": begun in the past and still true
    PRESENT = auto()
    FUTURE = auto()
    UNKNOWN = auto()

    @property
    def looks_back(self) -> bool:
        return self in (Tense.PAST, Tense.PERFECT)


_IRREGULAR_PAST = words(
    """was were wasn wasnt weren werent had hadn hadnt did didn didnt couldn couldnt went came got
    took gave saw said told made felt left lost found began broke bought brought thought knew met
    ran slept spent spoke woke wrote ate drank drove fell flew forgot heard held kept paid sent
    stood threw won wore became caught fought rang swam sang quit split born dx dxd gone done
    taken seen given eaten spoken written known drunk gotten begun broken remember"""
)
_NOT_PAST = words(
    """need feed speed weed seed indeed bleed proceed succeed exceed shed hundred tired excited
    scared worried bored depressed stressed exhausted terrified limited united red bed med wed ed"""
)
_AHEAD = words(
    """will 'll wont gonna shall due scheduled rescheduled booked planned postponed upcoming
    planning hoping hopefully dreading expecting countdown soon cya"""
)
_AHEAD_IN_PAIRS = {
    ("won", "'t"),
    ("looking", "forward"),
    *((see, you) for see in ("see", "c") for you in words("you u ya yall")),
    ("'t", "wait"),
    ("cant", "wait"),
    *((mood, "for") for mood in words("waiting excited pumped stoked psyched hyped")),
    ("roll", "on"),
    *((verb, "to") for verb in words("going about plan want hope need have has supposed meant")),
}
# In "stopped going to therapy", "going to" leads to a place and not to the future.
_ATTENDING = words("been started began stopped quit kept")
_APPOINTMENTS = words("appointment appt apt exam interview assessment tickets date")
_RESCHEDULED = words("moved pushed changed bumped delayed back forward")
_PRESENT = words(
    """am is are 'm 're im isn isnt aren arent have has 've ive don dont can cant starts begins
    goes comes leaves gets finishes ends opens turns returns takes needs wants starting going
    coming leaving seeing getting moving meeting flying heading having happening taking
    airs premieres launches closes expires arrives continues resumes kicks drops works"""
)
# These are also nouns or infinitives, so they count only after a subject or as a command.
_BARE_VERBS = words(
    """start begin go come leave see get finish move meet turn return take do need want hope wish
    fly stop join watch tune check catch book register apply order vote"""
)
# A notice has no verb to speak of: "Tickets on sale Fri 9am", "Storm to hit coast Thursday".
_NOTICES = words(
    """tickets tix sale doors live rsvp deadline register registration available presale
    ahead forecast kickoff tour"""
)
_NOTICES_AND_ENGAGEMENTS = (
    _NOTICES | _APPOINTMENTS | words("test paper quiz exams dentist flight audition")
)
_PROPOSALS = words("? pm")  # "Friday?", "Friday at 7pm"
_WEEKDAY_NAMES = frozenset(WEEKDAYS | SHORT_WEEKDAYS)
_AFTER_EXPECTED = words("on by this") | _WEEKDAY_NAMES
_HEADLINE_VERBS = words(
    """hit visit open close launch release host play perform meet hold announce unveil reopen speak
    air begin start return be face appear vote headline rule decide"""
)
_SUBJECTS = words("i we you they") | SENTENCE_ENDS
_HAVE = words("have has 've ive haven havent hasn hasnt")
_BE = words("am is are 'm 're im be being get getting feel feeling")
_ADVERBS = words("'t not never just only already now really been so very still also finally newly")
# In "was going" and "started seeing", it is the first word that carries the tense.
_CARRIES_THE_TENSE = DETERMINERS | _IRREGULAR_PAST | _AHEAD | _HAVE | words("to started stopped")
_CLAUSE_ENDS = SENTENCE_ENDS | words("; but because although though")
_NEXT_CLAUSE = _CLAUSE_ENDS | words("and so")
_TENSED = frozenset({"been"}).union(
    _IRREGULAR_PAST, _AHEAD, _PRESENT, _BARE_VERBS, _HAVE, (word for word, _ in _AHEAD_IN_PAIRS)
)


def tense_around(tokens: Tokens, start: int, end: int) -> Tense:
    """The tense that governs the tokens from `start` up to `end`."""
    preposition = tokens.key(start - 1)
    if preposition in ("about", "around", "like"):
        preposition = tokens.key(start - 2)
    if preposition == "since":
        return Tense.PERFECT
    if preposition == "to" and tokens.key(start - 2) in _RESCHEDULED:
        return Tense.FUTURE
    if preposition == "for" and tokens.key(start - 2) in _APPOINTMENTS:
        return Tense.FUTURE
    indexes = _nearest_first(tokens, start, end)
    verbs = (_tense_at(tokens, index) for index in indexes if _may_show_tense(tokens.keys[index]))
    tense = next(filter(None, verbs), Tense.UNKNOWN)
    if tense is Tense.UNKNOWN and _is_a_notice(tokens, start, end):
        tense = Tense.PRESENT
    if preposition == "until":
        # "I stayed until May" is over, but "they signed me off until May" is not.
        return Tense.UNKNOWN if tense is Tense.PAST else Tense.FUTURE
    return tense


def _is_a_notice(tokens: Tokens, start: int, end: int) -> bool:
    """Whether a clause with no tense announces or proposes something."""
    opening = tokens.key(start - 2), tokens.key(start - 1)
    if opening[1] in SCHEDULING or opening in (("bring", "on"), ("ready", "for")):
        return True
    # "Exam Friday" and "Friday?" are plans, but "Exam March" and "March?" may be memories.
    is_a_weekday = tokens.keys[start] in _WEEKDAY_NAMES
    if is_a_weekday and not _PROPOSALS.isdisjoint(tokens.keys[start + 1 : end + 3]):
        return True
    cues = _NOTICES_AND_ENGAGEMENTS if is_a_weekday else _NOTICES
    clause = [(tokens.key(i - 1), tokens.keys[i]) for i in _nearest_first(tokens, start, end)]
    if any(key in ("was", "were") for _, key in clause):  # "It was meant to be out in May"
        return False
    return any(key in cues or (lead == "to" and key in _HEADLINE_VERBS) for lead, key in clause)


def _nearest_first(tokens: Tokens, start: int, end: int) -> Iterator[int]:
    """The clause backwards, since a date usually follows its verb, and then forwards."""
    keys = tokens.keys
    backwards = range(start - 1, max(start - _REACH, -1), -1), _CLAUSE_ENDS
    forwards = range(end, min(end + _REACH, len(keys))), _NEXT_CLAUSE
    for indexes, stops in (backwards, forwards):
        for index in indexes:
            if keys[index] in stops:
                break
            yield index


def _may_show_tense(word: str) -> bool:
    """A quick test that spares most words the many of `_tense_at`."""
    return word in _TENSED or word.endswith("ed")


def _tense_at(tokens: Tokens, index: int) -> Tense | None:
    """The tense that one token shows, if any."""
    word = tokens.keys[index]
    pair = word, tokens.key(index + 1)
    if pair == ("going", "to") and tokens.key(index - 1) in _ATTENDING:
        return None
    if pair in _AHEAD_IN_PAIRS or (word in _AHEAD and pair != ("due", "to")):
        # What "was booked for May" may have come and gone.
        return Tense.UNKNOWN if _auxiliary(tokens, index) in ("was", "were") else Tense.FUTURE
    if word in _HAVE and (pair[1] in ("'t", "not", "never", "been") or word.endswith("nt")):
        return Tense.PERFECT
    if _is_a_headline_participle(tokens, index):
        return Tense.PRESENT
    if word == "got" and not _APPOINTMENTS.isdisjoint(tokens.keys[index : index + 4]):
        return Tense.PRESENT
    if word in _IRREGULAR_PAST or word == "been" or (word.endswith("ed") and word not in _NOT_PAST):
        return _tense_of_past_form(tokens, index)
    if word in _PRESENT:
        carried = tokens.key(index - 1) == "been" or _auxiliary(tokens, index) in _CARRIES_THE_TENSE
        return None if carried else Tense.PRESENT
    if word in _BARE_VERBS and _auxiliary(tokens, index) in _SUBJECTS:
        return None if tokens.key(index - 2) == "did" else Tense.PRESENT
    return None


def _is_a_headline_participle(tokens: Tokens, index: int) -> bool:
    """As in "Closed Monday" and "snow expected Friday", which leave out an "is"."""
    word, lead = tokens.keys[index], tokens.key(index - 1)
    if word == "closed":
        return lead in SENTENCE_ENDS and tokens.key(index + 1) not in DETERMINERS
    return word == "expected" and tokens.key(index + 1) in _AFTER_EXPECTED and lead not in _SUBJECTS


def _tense_of_past_form(tokens: Tokens, index: int) -> Tense | None:
    """Tell "stopped" from "have stopped", and both from a participle that leaves the tense open."""
    auxiliary = _auxiliary(tokens, index)
    if auxiliary in ("had", "'d"):
        return Tense.PAST
    if auxiliary in _HAVE or "been" in (tokens.key(index), tokens.key(index - 1)):
        return Tense.PERFECT
    if auxiliary in _BE or auxiliary in DETERMINERS:  # "be admitted", "a packed train"
        return None
    is_caused = not {"get", "getting", "having"}.isdisjoint(tokens.keys[max(index - 4, 0) : index])
    return None if is_caused and auxiliary not in _SUBJECTS else Tense.PAST  # "get it checked"


def _auxiliary(tokens: Tokens, index: int) -> str:
    """The word before a verb, passing over negation and adverbs."""
    before = (tokens.key(index - distance) for distance in (1, 2, 3))
    return next((word for word in before if word not in _ADVERBS), "")
