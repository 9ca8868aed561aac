"""Times that need the writer's birth date: ages, birthdays and school years."""

from ml.temporal.times.cycles import Annual
from ml.temporal.times.grammar.registry import rule, table
from ml.temporal.times.lexicon import MEASURES, words
from ml.temporal.times.meanings import Age, Birthday, Meaning, Portion, SchoolYears, Within
from ml.temporal.times.patterns import Place
from ml.temporal.times.tense import Tense
from ml.temporal.times.tokens import SENTENCE_ENDS

_OLDEST = 110
_SOMEONE_ELSE = words(
    """he she they his her their mum mom dad mother father son daughter brother sister friend wife
    husband partner grandma grandpa aunt uncle cousin"""
)
_WRITER = words("i me my we")
_AFTER_AN_AGE = SENTENCE_ENDS | words(", ; ) - i and but when after with because so my for")
_LIFE_EVENTS = words(
    """diagnosed dx dxd started began married hospitalised hospitalized sectioned admitted attempt
    attempted episode pregnant dropped quit adopted abused first overdosed relapsed left moved
    lost tried divorced medicated meds therapy depressed depression anxiety anxious harming"""
)

table(
    "life_stage",
    {
        "a? little? kid|child|little|boy|girl": Age(5, 12),
        "a teen|teenager": Age(13, 19),
    },
)
table(
    "school_years",
    {
        "kindergarten": SchoolYears(5, 5),
        "elementary|primary|grade school": SchoolYears(5, 10),
        "middle_school|junior_high": SchoolYears(11, 13),
        "secondary school": SchoolYears(11, 15),
        "high_school|highschool|hs": SchoolYears(14, 17),
        "sixth|ORDINAL form": SchoolYears(16, 17),
        "college|uni|university|undergrad": SchoolYears(18, 21),
    },
)
table("class", {"freshman": 0, "sophomore": 1, "junior": 2, "senior": 3})


def _is_about_the_writer(at: Place) -> bool:
    """Whether the nearest person before is the writer, as is assumed when there is none."""
    for distance in range(1, 12):
        word = at.before(distance)
        if word in _WRITER or word in SENTENCE_ENDS:
            break
        if word in _SOMEONE_ELSE:
            return False
    return True


@rule("age", "<hedge>? only|just? <low:number> years_old|year_old|yo|y_/_o|years_of_age|ish?")
@rule("age", "<hedge>? <low:number> -|or|to <high:number> years_old?")
def age_in_years(
    low: int, at: Place, high: int | None = None, hedge: float | None = None
) -> Age | None:
    high = low if high is None else high
    if not 1 <= low <= high <= _OLDEST or at.after() in MEASURES or at.after() in ("am", "pm"):
        return None
    return Age(low, high) if hedge is None else Age(low - 1, high + 1)


@rule("date", "i was <age>", "i was <age:life_stage>")
def when_i_was(age: Age, at: Place) -> Meaning | None:
    introduced = at.before() in words("when since until before after time")
    return age if introduced or at.after() in _AFTER_AN_AGE | {"at", "the"} else None


@rule("date", "the? age|aged of? <age>", "as <age:life_stage>")
def at_the_age_of(age: Age, at: Place) -> Meaning | None:
    return age if _is_about_the_writer(at) else None


@rule("date", "at|since <age>")
def at_an_age(age: Age, at: Place) -> Meaning | None:
    """Matches "diagnosed at 19", but not "woke at 5" or "stuck at 70"."""
    if not _is_about_the_writer(at) or at.tense in (Tense.FUTURE, Tense.PRESENT):
        return None
    if at.last_key in ("old", "yo", "age"):
        return age
    life_event = at.follows(_LIFE_EVENTS, within=6)
    if age.youngest <= 12:
        return age if at.follows(words("diagnosed adopted abused"), 6) else None
    return age if life_event or (at.opens_sentence and at.after() in ("i", ",")) else None


@rule("date", "my <portion>? <decade>")
def decade_of_life(decade: int, portion: tuple[float, float] | None = None) -> Meaning | None:
    if not 20 <= decade < _OLDEST:
        return None
    ages = Age(decade, decade + 9)
    return Portion(ages, *portion) if portion else ages


@rule("date", "my <portion>? teens|teenage_years")
def teens(portion: tuple[float, float] | None = None) -> Meaning:
    return Portion(Age(13, 19), *portion) if portion else Age(13, 19)


@rule("date", "my <age:ordinal> birthday", "turned|turn|turning <age:number>")
def numbered_birthday(age: int, at: Place) -> Meaning | None:
    if not 1 <= age <= _OLDEST or at.after() in MEASURES - {"years"}:
        return None
    return Birthday(age) if at.key == "my" or _is_about_the_writer(at) else None


@rule("date", "the <annual> when|that? i turned|was <age>")
def season_at_an_age(annual: Annual, age: Age) -> Meaning:
    return Within(annual, age)


@rule("date", "my <age:ordinal>")
def birthday_by_number_alone(age: int, at: Place) -> Meaning | None:
    """Matches "just after my 21st"."""
    return Birthday(age) if 16 <= age <= _OLDEST and at.after() in _AFTER_AN_AGE else None


@rule("date", "my <step>? birthday")
def birthday(step: int | None = None) -> Meaning:
    return Birthday(steps=step)


@rule("date", "<grade:ordinal> grade", "grade <grade:number>")
def school_grade(grade: int, at: Place) -> Meaning | None:
    # Tumours have grades too, but nobody is "in" one.
    at_school = at.key != "grade" or at.before() in ("in", "since", "during")
    if not (1 <= grade <= 12 and at_school and _is_about_the_writer(at)):
        return None
    return SchoolYears(grade + 5, grade + 5)


@rule("date", "year <number>")
def english_school_year(number: int, at: Place) -> Meaning | None:
    introduced = at.before() in words("in since during of until")
    if not (3 <= number <= 13 and introduced and _is_about_the_writer(at)):
        return None
    return SchoolYears(number + 4, number + 4)


@rule("date", "<index:class> year", "<index:class> year of|in|at <school:school_years>")
@rule("date", "<index> year of|in|at <school:school_years>")
def year_at_a_school(index: int, at: Place, school: SchoolYears | None = None) -> Meaning | None:
    """A "sophomore year" alone is taken to be of high school."""
    school = school or SchoolYears(14, 17)
    age = school.oldest if index < 0 else school.youngest + index
    return SchoolYears(age, age) if _is_about_the_writer(at) else None


@rule("date", "<school_years>")
def back_at_school(school_years: SchoolYears, at: Place) -> Meaning | None:
    introduced = at.before() in ("in", "since", "during", "at", "throughout")
    remembered = at.tense.looks_back or at.before(2) == "back"
    return school_years if introduced and remembered and _is_about_the_writer(at) else None
