"""Abbreviations, slang and misspellings, mapped to the spelling that the grammar uses."""

from collections.abc import Iterator

_VARIANTS = {
    "minute": "min",
    "minutes": "mins",
    "hour": "hr",
    "hours": "hrs",
    "days": "dys dayz",
    "night": "nite nyt nght",
    "week": "wk",
    "weeks": "wks weeeks weks",
    "weekend": "week-end wknd wkend wkd weeknd",
    "month": "mo mth mnth monht mounth",
    "months": "mos mths mnths mons monthes monts mounths montsh",
    "year": "yr yaer",
    "years": "yrs yeras yaers",
    "today": "to-day 2day tday tdy todya toady todays",
    "tonight": "to-night 2night 2nite 2nites 2nyt tonyt tonite tnite tonights",
    "tomorrow": """2moro 2morrow 2morow 2mrw 2mro tmr tmrw tmw tmoro tmro tomoz tomo tomoro
        tomorro tommorow tommorrow tomorrows to-morrow tomolo tml
        2mr 2moz 2mora 2morra 2morro 2mor tomm tmrow tmrrw""",
    "yesterday": "yday ytd yest ystrdy ystd yesterdays",
    "am": "a.m a.m.",
    "pm": "p.m p.m.",
    "morning": "morn mornin mornign moring",
    "afternoon": "arvo aftn afternon",
    "monday": "mondy monady munday",
    "tuesday": "tues teusday tusday",
    "wednesday": "wensday wendsday wednsday wedensday wenesday",
    "thursday": "thur thurs thrusday",
    "friday": "firday fridy fryday",
    "sunday": "sundy sunady",
    "february": "febr feburary febuary feburuary febrary febraury",
    "march": "marhc mrach",
    "april": "apirl aprill arpil",
    "july": "jully",
    "august": "agust augest augst auguest",
    "autumn": "autum",
    "summer": "sumer summertime",
    "winter": "wintertime",
    "spring": "springtime",
    "christmas": "x-mas xmas crimbo chrimbo",
    "christmases": "xmases",
    "valentines": "v-day vday",
    "birthday": "b-day bday",
    "anniversary": "anniv",
    "forty": "fourty",
    "ninth": "nineth",
    "twelfth": "twelth",
    "about": "abt bout",
    "ago": "agoo",
    "approximately": "approx",
    "before": "b4",
    "beginning": "begining",
    "couple": "coupla cpl",
    "last": "lst",
    "next": "nxt",
    "since": "snice sinse",
    "through": "thru",
    "until": "til till untill",
    "and": "& n",
    "'": "\N{LEFT SINGLE QUOTATION MARK}",
    "-": "\N{EN DASH}",
}

# Long enough that one slip of the fingers gives no other English word.
_OFTEN_MISTYPED = """january february september october november december tuesday wednesday
    thursday saturday yesterday tomorrow tonight fortnight christmas thanksgiving halloween
    anniversary birthday sophomore semester"""
_OFTEN_DRAWN_OUT = """today tonight tomorrow yesterday morning night weekend monday tuesday
    wednesday thursday friday saturday sunday summer christmas ago"""


def _slips(word: str) -> Iterator[str]:
    """Each way to drop, repeat or swap a letter after the first, or to mistake a vowel."""
    for index in range(1, len(word)):
        head, letter, tail = word[:index], word[index], word[index + 1 :]
        yield head + tail
        yield from (head + stray + letter + tail for stray in word)
        yield head + tail[:1] + letter + tail[1:]
        if letter in "aeiou":
            yield from (head + vowel + tail for vowel in "aeiou")


def _drawn_out(word: str) -> Iterator[str]:
    """As in "todayyy" and "fridaaaay"."""
    for index, letter in enumerate(word):
        yield from (word[:index] + letter * extra + word[index:] for extra in range(2, 8))


STANDARD_SPELLING = (
    {slip: word for word in _OFTEN_MISTYPED.split() for slip in _slips(word)}
    | {long: word for word in _OFTEN_DRAWN_OUT.split() for long in _drawn_out(word)}
    | {variant: word for word, variants in _VARIANTS.items() for variant in variants.split()}
)
