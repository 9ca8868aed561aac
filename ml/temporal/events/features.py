"""What the two classifiers see (Table 2 of the paper).

A feature is a string. Those of structure name no event, so they carry over to a clinic's own
pack. Those of wording start with `WORDING`, and training trusts them less.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from ml.temporal.events.clauses import Clause, Modality, Tense
from ml.temporal.events.keywords import Keyword
from ml.temporal.events.links import Attachment, Link, is_lately
from ml.temporal.events.pack_files import Form
from ml.temporal.events.passage import Passage
from ml.temporal.events.people import Subject
from ml.temporal.events.word_classes import FINITE_VERBS, Tag, words

WORDING = "~"
_OCCASIONS = words(
    """appointment appt assessment evaluation surgery clinic review meeting scan results call
    called rang phoned fight argument row happened
    appts checkup consult intake session biopsy mri"""
)
_MOVING_ON = words("later eventually after point end because since")
_THAT_OCCASION = set(product(("that", "same", "next"), words("day night week time incident one")))
_THAT_OCCASION |= set(product(("was",), ("there", "inside")))  # "while I was there"


def keyword_features(keyword: Keyword, clause: Clause, passage: Passage) -> list[str]:
    """What both classifiers see: the keyword, its verb, subject, tense, modality and negation."""
    form = keyword.form
    structure = [
        f"form={form}",
        f"subject={clause.subject}",
        f"subject={clause.subject} {form}",
        f"tense={clause.tense}",
        f"tense={clause.tense} {form}",
        f"modality={clause.modality}",
        f"negated={clause.negated}",
        f"loose={keyword.loose}",
        f"loose={keyword.loose} long={len(keyword.at) > 5}",
        f"noun={_role_of_a_noun(keyword, clause, passage)}",
    ]
    return structure + [WORDING + feature for feature in _wording(keyword, clause, passage)]


def constraint_features(keyword: Keyword, links: Sequence[Link], passage: Passage) -> list[str]:
    """Which way the keyword's own clause looks. The present tense is also used for plans."""
    return [
        f"looks={_direction(link, passage)} {keyword.form in (Form.ACT, Form.NAME)}"
        for link in links
        if link.attachment is Attachment.SAME_CLAUSE
    ]


def date_features(
    keyword: Keyword,
    clause: Clause,
    link: Link,
    links: Sequence[Link],
    keywords: Sequence[Keyword],
    passage: Passage,
) -> list[str]:
    """How one date is joined to the keyword, and whether either has a better partner."""
    form, time, attachment = keyword.form, link.time, link.attachment
    direction = _direction(link, passage)
    dates_a_start = time.role in ("since", "elapsed")
    has_its_own = any(o is not link and o.attachment is Attachment.SAME_CLAUSE for o in links)
    path_tags = [passage.tags[index] for index in link.path]
    preposition = passage.word(link.at.start - 1)
    structure = [
        f"attachment={attachment}",
        f"attachment={attachment} {form}",
        f"role={time.role} {form}",
        f"role={time.role} {clause.tense}",
        f"starts={dates_a_start} {form} {attachment is Attachment.SAME_CLAUSE}",
        f"starts={dates_a_start} {attachment}",
        f"direction={direction} {clause.tense}",
        f"direction={direction} {form}",
        f"direction={direction} planned={clause.modality is Modality.PLAN}",
        f"has its own date={has_its_own}",
        f"nearer keyword={link.passes_another(keyword, keywords)}",
        f"subordinate={clause.opener in ('since', 'after', 'before', 'when')} {link.date_first}",
        f"repeated={clause.repeated}",
        f"reported={clause.reported} {attachment is Attachment.SAME_CLAUSE}",
        f"attachment={attachment} by a carer={clause.subject is Subject.CARER}",
        f"attachment={attachment} lately={is_lately(time, passage)}",
        f"bridge={_bridge(keyword, link, passage)} {link.crosses_sentences}",
        f"next step={_is_the_next_step(link, clause, passage)}",
        f"path length={len(link.path).bit_length()}",
        f"path verbs={min(sum(tag in FINITE_VERBS for tag in path_tags), 3)} {link.date_first}",
    ]
    wording = [
        f"date type={time.kind} {time.precision}",
        f"date preposition={preposition}",
        f"date preposition={preposition} {form}",
        f"after date={passage.tag(link.at.stop)} {link.date_first}",
        *_date_verb(link, passage),
        *(f"path word={passage.words[i]}" for i in link.path[:8] if not link.crosses_sentences),
    ]
    if len(link.path) <= 4:
        wording.append(f"tag path={' '.join(path_tags)} {link.date_first}")
        wording.append(f"word path={' '.join(passage.words[i] for i in link.path)}")
    return structure + [WORDING + feature for feature in wording]


def news_features(keyword: Keyword, clause: Clause, passage: Passage) -> list[str]:
    """Whether a keyword with no date of its own is told as news: "just got fired"."""
    leading = {passage.words[index] for index in [*clause.lead, *keyword.at]}
    looks_far_back = any(
        time.latest and (passage.day - time.latest).days > 30 for _, time in passage.times[:8]
    )
    features = [
        "any",
        f"just={clause.recent or 'just' in leading}",
        f"at last={not leading.isdisjoint({'finally', 'officially'})}",
        f"form={keyword.form}",
        f"tense={clause.tense}",
        f"subject={clause.subject}",
        f"subordinate={bool(clause.opener) and clause.opener != 'so'}",
        f"repeated={clause.repeated}",
        f"reported={clause.reported}",
        f"loose={keyword.loose}",
        f"one word={len(keyword.at) == 1} {keyword.form}",
        f"modality={clause.modality}",
        f"ends sentence={passage.tag(clause.tail.stop) is Tag.STOP}",
        f"sentence={min(passage.sentence_number(keyword.at.start), 2)}",
        f"sentence length={len(passage.sentence(keyword.at.start)).bit_length()}",
        f"looks far back={looks_far_back}",
    ]
    return [f"news {feature}" for feature in features]


def estimate_features(keyword: Keyword, clause: Clause, dated: bool) -> list[str]:
    """Whether to count back from a later session or an aftermath."""
    features = [
        keyword.form,
        f"dated={dated}",
        f"dated={dated} {clause.tense}",
        f"dated={dated} one word={len(keyword.at) == 1}",
        f"subordinate={bool(clause.opener)}",
    ]
    return [f"estimate {feature}" for feature in features]


def _role_of_a_noun(keyword: Keyword, clause: Clause, passage: Passage) -> str:
    """Only some uses of a noun date its event: "my relapse was in May", not "my relapse diary"."""
    if keyword.form not in (Form.NAME, Form.HINT, Form.AFTERMATH):
        return "none"
    following = passage.tag(keyword.at.stop)
    if following is Tag.WORD:
        return "describes another noun"
    if clause.opener == "since" or passage.word(clause.lead.start - 1) == "since":
        return "after since"
    if any(passage.tags[index] is Tag.PREPOSITION for index in clause.lead[-3:]):
        return "after a preposition"
    if clause.verb in ("", "was", "is", "had", "have", "done", "went", "came", "happened", "got"):
        return "takes place"
    return "other"


def _is_the_next_step(link: Link, clause: Clause, passage: Passage) -> bool:
    """One story told in order: "I fell on Monday and they kept me in"."""
    if link.attachment not in (Attachment.SETS_THE_SCENE, Attachment.EARLIER_STEP):
        return False
    between = {passage.words[index] for index in link.path}
    is_direct = passage.dated.isdisjoint(link.path) and _MOVING_ON.isdisjoint(between)
    return is_direct and link.time.role == "at" and clause.tense is Tense.PAST


def _bridge(keyword: Keyword, link: Link, passage: Passage) -> str:
    """What suggests that two sentences tell of one occasion: "Saw the GP today. She says..."."""
    if link.attachment is not Attachment.SENTENCE_BEFORE:
        return "none"
    sentence = passage.sentence(keyword.at.start)
    told = {passage.words[index] for index in sentence}
    pairs = pairwise(passage.words[index] for index in sentence)
    if not (_THAT_OCCASION.isdisjoint(pairs) and told.isdisjoint({"afterwards", "afterward"})):
        return "an occasion"
    if not told.isdisjoint(_MOVING_ON):
        return "moves on"
    dated = passage.sentence(link.at.start)
    if any(passage.tags[i] is Tag.CARER or passage.words[i] in _OCCASIONS for i in dated):
        return "an occasion"
    return "none"


def _wording(keyword: Keyword, clause: Clause, passage: Passage) -> Iterator[str]:
    start, stop = keyword.at.start, keyword.at.stop
    yield f"type={keyword.type.key} {keyword.form}"
    yield f"type={keyword.type.key} {clause.subject}"
    yield f"keyword={keyword.type.key} {passage.words[start]}"
    yield f"verb={clause.verb}"
    yield f"opener={clause.opener}"
    if clause.lead:
        yield f"subject tag={passage.tags[clause.lead.start]}"
    for side, at in (("before", clause.lead), ("after", clause.tail)):
        yield from (f"{side}={passage.words[i]}" for i in at if passage.tags[i] is not Tag.TIME)
    for left, right in pairwise([start - 2, start - 1, start]):
        yield f"bigram={passage.word(left)} {passage.word(right)}"
        yield f"tags={passage.tag(left)} {passage.tag(right)}"
    yield f"next={passage.word(stop)}"
    yield f"next tag={passage.tag(stop)}"


def _direction(link: Link, passage: Passage) -> str:
    if link.period is None:
        return "unknown"
    gap = link.period.days_from(passage.day)
    return "back" if gap < 0 else "ahead" if gap > 0 else "now"


def _date_verb(link: Link, passage: Passage) -> Iterator[str]:
    for index in range(link.at.start - 1, link.at.start - 7, -1):
        if passage.tag(index) is Tag.STOP:
            return
        if passage.tags[index] in FINITE_VERBS:
            yield f"date verb={passage.words[index]}"
            yield f"date verb tense={passage.tags[index]}"
            return
