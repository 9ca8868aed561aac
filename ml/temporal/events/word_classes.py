"""Coarse parts of speech, from closed lists and endings."""

from enum import StrEnum, auto

from ml.temporal.events.first_names import FIRST_NAMES
from ml.temporal.events.tokens import Tokens


class Tag(StrEnum):
    WRITER = auto()  # I, we
    ME = auto()
    MY = auto()
    THEY = auto()
    THEM = auto()
    THEIR = auto()  # with the possessive 's
    ANYONE = auto()
    LOVED_ONE = auto()
    CARER = auto()
    PERSON = auto()
    NAME = auto()
    IT = auto()
    DETERMINER = auto()
    PREPOSITION = auto()
    TO = auto()
    AND = auto()
    CONJUNCTION = auto()
    WHO = auto()
    NOT = auto()
    MODAL = auto()
    IS = auto()
    WAS = auto()
    HAVE = auto()
    BEEN = auto()
    PAST = auto()
    PRESENT = auto()
    ING = auto()
    ADVERB = auto()
    NUMBER = auto()
    COMMA = auto()
    STOP = auto()
    SYMBOL = auto()
    TIME = auto()  # any word of a time expression
    WORD = auto()


def words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


_LISTED = {
    Tag.WRITER: "i we",
    Tag.ME: "me myself us ourselves",
    Tag.MY: "my our",
    Tag.THEY: "he she they",
    Tag.THEM: "him them himself herself themselves yourself",
    Tag.THEIR: "his her their your ur whose 's '",
    Tag.ANYONE: """you u anyone anybody someone somebody everyone everybody nobody people others
        those adults participants patients women men folks thousands millions many""",
    Tag.LOVED_ONE: """mum mom mam mummy mommy mama mother dad daddy papa father parent parents
        stepdad stepmom stepmum stepfather stepmother brother sister sis bro sibling twin son
        daughter baby child children kid kids husband hubby dh wife spouse partner boyfriend
        girlfriend bf gf fiance fiancé fiancee fiancée ex nan nana nanna gran granny grandma
        grandmother grandad granddad grandpa grandfather grandparent grandparents grandson
        granddaughter aunt auntie aunty uncle cousin niece nephew friend friends bestie mate buddy
        mil fil sil bil law godmother godfather dog cat puppy pet pup kitten horse mommy momma
        pop pops gramps grampa nanny stepson stepdaughter stepsister stepbrother bff dd ds dw
        abuela abuelo nonna nonno oma opa bubbe nani dadi meemaw mamaw papaw grammy amma baba""",
    Tag.CARER: """doctor doctors doc dr gp psychiatrist pdoc consultant nurse therapist counsellor
        counselor psychologist oncologist onc surgeon prescriber pcp np clinician specialist
        psych shrink provider physician midwife radiologist assessor""",
    Tag.PERSON: """coworker coworkers colleague colleagues boss manager neighbour neighbor roommate
        flatmate housemate classmate teacher landlord guy girl boy man woman lady person patient
        client student actor singer character abuser family vet supervisor sponsor coach
        celebrity author resident tenant""",
    Tag.IT: "it there",
    Tag.DETERMINER: "a an the this that these some any another every each both all",
    Tag.PREPOSITION: """in on at for with from of by about into onto off over under through during
        around without like than between against""",
    Tag.TO: "to",
    Tag.AND: "and & then or plus",
    Tag.CONJUNCTION: """but because cause cos coz bc so although though while whilst when whenever
        after before since until till til if unless whether as where how why what except""",
    Tag.WHO: "who which",
    Tag.NOT: "not no never nor neither",
    Tag.MODAL: "will shall would could should might may must can",
    Tag.IS: "am is are be",
    Tag.WAS: "was were",
    Tag.HAVE: "have has",
    Tag.BEEN: "been",
    Tag.PAST: """had did went came got took gave saw said told made felt left lost found began
        broke bought brought thought knew met ran slept spent spoke woke wrote ate drank drove fell
        forgot heard held kept paid sent sat stood threw became caught rang quit split put cut let
        laid underwent dreamt hit blew wound gone done taken seen given gotten begun broken fallen
        undergone dx dxd fled swore stuck shut chose sank drunk thrown written
        sold won taught fought grew hid shot hurt stole tore wore flew built dealt""",
    Tag.PRESENT: """do does go goes get gets take takes see sees start starts begin begins stop
        stops finish finishes ends come comes feel feels think thinks know knows want wants need
        needs say says keep keeps lose leave make makes find tell hate love seems""",
    Tag.ADVERB: """just also still already now even ever again only very too almost always often
        once back first ago soon maybe well""",
    Tag.COMMA: ", - \u2013 — ( ) :",
    Tag.STOP: ". ! ? ; …",
}
_TAGS = {word: tag for tag, listed in _LISTED.items() for word in listed.split()} | {"\n": Tag.STOP}
_NOT_VERBS = words(
    """bed red med wed ed weed speed hundred tired scared worried depressed stressed beloved thing
    something anything nothing everything morning evening spring wedding during counselling
    counseling"""
)
_ENDINGS_OF_NOUNS = ("tion", "sion", "ment", "ance", "ity", "iety", "ness", "ery", "apy")

PEOPLE = frozenset({Tag.LOVED_ONE, Tag.CARER, Tag.PERSON, Tag.NAME, Tag.ANYONE})
SUBJECT_PRONOUNS = frozenset({Tag.WRITER, Tag.THEY, Tag.IT})
FINITE_VERBS = frozenset({Tag.MODAL, Tag.IS, Tag.WAS, Tag.HAVE, Tag.PAST, Tag.PRESENT})
CLAUSE_BREAKS = frozenset({Tag.AND, Tag.CONJUNCTION, Tag.WHO, Tag.COMMA, Tag.STOP})
_ENDS_AN_OBJECT = CLAUSE_BREAKS | {Tag.PREPOSITION, Tag.TO}


def tag_word(word: str) -> Tag:
    if listed := _TAGS.get(word):
        return listed
    if word[0].isdigit():
        return Tag.NUMBER
    if not word[0].isalpha():
        return Tag.SYMBOL
    if word in _NOT_VERBS:
        return Tag.WORD
    if word.endswith(("ed", "'d")):
        return Tag.PAST
    if word.endswith("ing"):
        return Tag.ING
    return Tag.ADVERB if word.endswith("ly") else Tag.WORD


def tag_tokens(text: str, tokens: Tokens) -> list[Tag]:
    """A tag for each token. A given name or an unlisted capital is a name if a verb follows."""
    tags = [tag_word(word) for word in tokens.words]
    for index, tag in enumerate(tags[:-1]):
        if tokens.words[index] == "her" and tags[index + 1] in _ENDS_AN_OBJECT:
            tags[index] = Tag.THEM
        opens_sentence = index == 0 or tags[index - 1] is Tag.STOP
        is_unlisted = tag is Tag.WORD or not (opens_sentence or tokens.words[index] in _TAGS)
        has_a_capital = text[tokens.starts[index] : tokens.ends[index]].istitle()
        is_common = opens_sentence and (
            tokens.words[index].endswith(_ENDINGS_OF_NOUNS)
            or text.startswith("-", tokens.ends[index])
        )
        if (is_unlisted and has_a_capital and not is_common) or tokens.words[index] in FIRST_NAMES:
            following = tags[index + 1]
            if following in FINITE_VERBS or tokens.words[index + 1] in ("just", "'s", "recently"):
                tags[index] = Tag.NAME
    return tags
