"""Reads the clause around a keyword for what the paper takes from a parser."""

from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import pairwise

from ml.temporal.events.keywords import Keyword
from ml.temporal.events.pack_files import Form
from ml.temporal.events.passage import Passage
from ml.temporal.events.people import Subject
from ml.temporal.events.subjects import subject_of
from ml.temporal.events.word_classes import (
    CLAUSE_BREAKS,
    FINITE_VERBS,
    SUBJECT_PRONOUNS,
    Tag,
    words,
)

_REACH = 10  # Tokens read on each side of a keyword.
_VERBS = FINITE_VERBS | {Tag.BEEN, Tag.ING}

_DENYING = words("without refused declined avoided avoid instead rather unopened")
_PLANNING = words(
    """will shall supposed meant due scheduled rescheduled booked planned planning plan set
    postponed waiting upcoming bumped pushed delayed rebooked rearranged"""
)
_WISHING = words(
    """would could should might may must can want wants wanted wanting need needs needed hope hoping
    hopefully thinking think thought considering considered consider debating suggested suggests
    recommended offered threatened threatening threatens scared afraid terrified worried worry fear
    risk maybe probably possibly try trying tried almost nearly verge urge urges tempted like
    rumours asked asking telling talked talking"""
)
_SUPPOSING = words(
    """if unless whether wish imagine imagined imagining pretend pretended pretending dream dreamt
    dreamed nightmare lied suppose scared afraid terrified worried hope fear film movie book novel
    episode song rehearsing picturing convinced sure paranoid"""
)
_SEEING_IT_THROUGH = {(verb, "to") for verb in words("had managed forced decided courage nerve")}
_INTENDING = {(verb, "to") for verb in words("going meant supposed due")}
_ASKING = words("am is are was do does did has have can could should would will")
_REPORTING = words("said says texted wrote asked")
_BALKING = words("not never scared afraid nervous unopened changed cancelled chickened")
_GOING_AHEAD = words("take taken took fill filled start started touched opened mind")
_RECENT = words("recently newly lately")
_REPEATED = words(
    "times twice once before ever whenever every always multiple several past history keep"
)


class Tense(StrEnum):
    PAST = auto()
    PERFECT = auto()
    PRESENT = auto()
    INFINITIVE = auto()
    GERUND = auto()
    NONE = auto()


class Modality(StrEnum):
    FACT = auto()
    PLAN = auto()
    DROPPED_PLAN = auto()  # "was going to"
    WISH = auto()  # with fears, advice and near misses
    SUPPOSITION = auto()  # with dreams and fiction
    QUESTION = auto()
    QUOTATION = auto()


@dataclass(frozen=True, slots=True)
class Clause:
    lead: range  # from the subject, or else the start of the clause, up to the keyword
    tail: range  # from the keyword to the end of the clause
    opener: str  # the conjunction that makes it subordinate: "since", "when"
    verb: str
    subject: Subject
    tense: Tense
    modality: Modality
    negated: bool
    recent: bool
    repeated: bool  # "three times", "before": no one occasion is meant
    reported: bool  # "I told them we broke up": a date nearby is that of the telling

    @property
    def rules_out_the_event(self) -> bool:
        """These errors harm most, so no weight of other evidence may outvote them."""
        return (
            self.negated
            or self.subject in (Subject.OTHER, Subject.ANYONE, Subject.THING)
            or self.modality not in (Modality.FACT, Modality.PLAN, Modality.WISH)
        )


def read_clause(keyword: Keyword, passage: Passage) -> Clause:
    sentence = passage.sentence(keyword.at.start)
    frame = _back_to(CLAUSE_BREAKS, keyword.at.start, sentence, passage)
    subjects = [i for i in range(frame.start, frame.stop + 1) if _begins_a_subject(i, passage)]
    lead = range(subjects[-1], frame.stop) if subjects else frame
    tail = _tail(keyword, sentence, passage)
    verb = _governing_verb(keyword, lead, tail, passage)
    said = {passage.words[index] for index in range(lead.start, tail.stop)}
    opens = frame.start > sentence.start and passage.tags[frame.start - 1] is Tag.CONJUNCTION
    return Clause(
        lead=lead,
        tail=tail,
        opener=passage.words[frame.start - 1] if opens else "",
        verb="" if verb is None else passage.words[verb],
        subject=subject_of(keyword, passage),
        tense=_tense(verb, lead, passage),
        modality=_modality(keyword, frame, lead, tail, passage),
        negated=_is_negated(lead, tail, passage) or _is_taken_back(keyword, tail, passage),
        reported=any(
            passage.tags[index] in FINITE_VERBS for index in range(frame.start, lead.start)
        ),
        recent=not _RECENT.isdisjoint(said),
        repeated=not _REPEATED.isdisjoint(_untimed(range(frame.start, tail.stop), passage)),
    )


def _begins_a_subject(index: int, passage: Passage) -> bool:
    """A pronoun, or the "my" of "I should mention that my wife left"."""
    is_mine = Tag.MY in (passage.tag(index), passage.tag(index - 1))
    follows_that = is_mine and "that" in (passage.word(index - 1), passage.word(index - 2))
    return follows_that or passage.tags[index] in SUBJECT_PRONOUNS


def _back_to(stops: frozenset[Tag], end: int, sentence: range, passage: Passage) -> range:
    start = end
    while start > max(sentence.start, end - _REACH) and passage.tags[start - 1] not in stops:
        start -= 1
    return range(start, end)


def _tail(keyword: Keyword, sentence: range, passage: Passage) -> range:
    start = end = keyword.at.stop
    stops = CLAUSE_BREAKS | SUBJECT_PRONOUNS
    while end < min(sentence.stop, start + _REACH) and passage.tags[end] not in stops:
        end += 1
    return range(start, end)


def _untimed(at: range, passage: Passage) -> list[str]:
    """The words of a stretch, but for its dates, in which "May" is no modal."""
    return [passage.words[index] for index in at if passage.tags[index] is not Tag.TIME]


def _governing_verb(keyword: Keyword, lead: range, tail: range, passage: Passage) -> int | None:
    nearest_first = [*keyword.at, *reversed(lead)]
    if keyword.form in (Form.NAME, Form.HINT):
        nearest_first = [*reversed(lead), *tail]
    return next((index for index in nearest_first if passage.tags[index] in _VERBS), None)


def _tense(verb: int | None, lead: range, passage: Passage) -> Tense:
    if verb is None:
        return Tense.NONE
    if (passage.word(verb - 2), passage.word(verb - 1)) in _SEEING_IT_THROUGH:
        return Tense.PAST  # "I had to resign"
    if passage.word(verb - 1) == "up" and passage.tag(verb - 2) is Tag.PAST:
        return Tense.PAST  # "I ended up quitting"
    if passage.tag(verb - 1) is Tag.TO or passage.word(verb - 1) == "be":
        return Tense.INFINITIVE
    # In a chain such as "have been taking", the first verb carries the tense.
    chain = _VERBS | {Tag.ADVERB, Tag.NOT}
    first = index = verb
    while index > lead.start and passage.tags[index - 1] in chain:
        index -= 1
        first = index if passage.tags[index] in _VERBS else first
    match passage.tags[first]:
        case Tag.BEEN:
            return Tense.PERFECT
        case Tag.HAVE if first != verb or passage.tag(verb + 1) in (Tag.PAST, Tag.BEEN):
            return Tense.PERFECT
        case Tag.PAST | Tag.WAS:
            return Tense.PAST
        case Tag.ING:
            return Tense.GERUND
    return Tense.PRESENT


def _modality(
    keyword: Keyword, frame: range, lead: range, tail: range, passage: Passage
) -> Modality:
    sentence = passage.sentence(keyword.at.start)
    leading = _untimed(lead, passage)
    framing = _untimed(range(max(frame.start - 1, sentence.start), lead.start), passage)
    if passage.word(frame.start - 1) in ("where", "which"):  # "a dream where I got fired"
        framing += _untimed(range(max(sentence.start, frame.start - _REACH), frame.start), passage)
    if _is_quoted(keyword.at.start, sentence, passage):
        return Modality.QUOTATION
    if not _SUPPOSING.isdisjoint(framing):
        return Modality.SUPPOSITION
    if _means_had(range(lead.start, keyword.at.start + 1), passage):
        leading = [word for word in leading if word != "would"]
    leading += _shared_with_the_clause_before(keyword, frame, passage)
    if (_WISHING | _SUPPOSING).intersection(leading) or ("close", "to") in pairwise(leading):
        return Modality.WISH
    if _was_only_intended(range(lead.start, keyword.at.stop), passage):
        return Modality.DROPPED_PLAN
    if _is_planned(keyword, leading, tail, passage):
        return Modality.PLAN
    if _is_a_question(sentence, passage) and frame.start == sentence.start:
        return Modality.QUESTION
    return Modality.FACT


def _shared_with_the_clause_before(keyword: Keyword, frame: range, passage: Passage) -> list[str]:
    """In "I want to move and start therapy", the wanting governs both verbs."""
    join, first = frame.start - 1, passage.tags[frame.start]
    if passage.tag(join) is not Tag.AND or first not in (Tag.ING, Tag.PRESENT):
        return []
    sentence = passage.sentence(keyword.at.start)
    return _untimed(_back_to(CLAUSE_BREAKS, join, sentence, passage), passage)


def _is_a_question(sentence: range, passage: Passage) -> bool:
    """A verb before its subject asks, with or without a question mark: "is it worth starting"."""
    first, second = passage.word(sentence.start), passage.tag(sentence.start + 1)
    inverted = first in _ASKING and (second in SUBJECT_PRONOUNS or second is Tag.ANYONE)
    return inverted or (first == "how" and passage.words[sentence[-1]] == "?")


def _means_had(at: range, passage: Passage) -> bool:
    """After "I'd" comes a participle for "I had", and a bare verb for "I would"."""
    verbs = [index for index in at if passage.tags[index] in _VERBS]
    return any(
        passage.words[modal] == "would" and passage.tags[verb] in (Tag.PAST, Tag.BEEN)
        for modal, verb in pairwise(verbs)
    )


def _was_only_intended(at: range, passage: Passage) -> bool:
    """As in "I was meant to start in May", but not "I was going to therapy"."""
    return any(
        passage.tags[index] is Tag.WAS
        and (passage.word(index + 1), passage.word(index + 2)) in _INTENDING
        and passage.tag(index + 3) in FINITE_VERBS
        for index in at
    )


def _is_planned(keyword: Keyword, leading: list[str], tail: range, passage: Passage) -> bool:
    pairs = set(pairwise(leading))
    if pairs & {("going", "to"), ("about", "to"), ("am", "to"), ("is", "to")}:
        return True
    said = [word for word in leading if (word, "to") not in pairs or word != "due"]
    if keyword.form in (Form.NAME, Form.HINT):
        said += _untimed(tail[:4], passage)
    if "soon" in _untimed(tail, passage):
        return True
    return not _PLANNING.isdisjoint(said)


def _is_quoted(start: int, sentence: range, passage: Passage) -> bool:
    before = passage.words[sentence.start : start]
    return before.count('"') % 2 == 1 and not _REPORTING.isdisjoint(before)


def _is_negated(lead: range, tail: range, passage: Passage) -> bool:
    """Nothing is denied by "I wasn't diagnosed until May"."""
    if passage.word(tail.stop) in ("until", "till", "til"):
        return False
    return any(passage.tags[i] is Tag.NOT or passage.words[i] in _DENYING for i in lead)


def _is_taken_back(keyword: Keyword, tail: range, passage: Passage) -> bool:
    """As in "she prescribed lithium but I never took it"."""
    if keyword.form is not Form.ACT or not keyword.type.ended_by:
        return False
    start = tail.stop + (passage.word(tail.stop + 1) in ("but", "which"))
    following = passage.words[start + 1 : start + 9]
    balks = next((n for n, word in enumerate(following) if word in _BALKING), len(following))
    return not _GOING_AHEAD.isdisjoint(following[balks : balks + 4])
