"""The names of times, in the spellings that `spelling` reduces all others to."""

from calendar import FRIDAY, MONDAY, SUNDAY, THURSDAY
from functools import cache

from ml.temporal.times.cycles import Annual, FromEaster, MonthDay, Months, WeekdayFrom
from ml.temporal.times.lunar import Islamic, NewMoonFrom
from ml.temporal.times.periods import Length, Unit


@cache
def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _numbered(names: str, start: int, step: int = 1) -> dict[str, int]:
    return {name: start + index * step for index, name in enumerate(names.split())}


MONTHS = _numbered(
    "january february march april may june july august september october november december", 1
)
MONTH_NAMES = tuple(MONTHS)
SHORT_MONTHS = {name[:3]: number for name, number in MONTHS.items()} | {"sept": 9}
WEEKDAYS = _numbered("monday tuesday wednesday thursday friday saturday sunday", 0)
SHORT_WEEKDAYS = {name[:3]: number for name, number in WEEKDAYS.items()} | {"weds": 2}

SMALL_NUMBERS = _numbered(
    """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen""",
    start=1,
)
TENS = _numbered("twenty thirty forty fifty sixty seventy eighty ninety", start=20, step=10)
ORDINALS = _numbered(
    """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
    thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth""",
    start=1,
) | _numbered("twentieth thirtieth fortieth fiftieth sixtieth seventieth", start=20, step=10)
DECADES = _numbered(
    "twenties thirties forties fifties sixties seventies eighties nineties", start=20, step=10
)

UNITS = {
    "minute": Length(1, Unit.MINUTE),
    "hour": Length(1, Unit.HOUR),
    "day": Length(1, Unit.DAY),
    "night": Length(1, Unit.DAY),
    "sleep": Length(1, Unit.DAY),
    "week": Length(1, Unit.WEEK),
    "fortnight": Length(2, Unit.WEEK),
    "month": Length(1, Unit.MONTH),
    "semester": Length(6, Unit.MONTH),
    "year": Length(1, Unit.YEAR),
    "decade": Length(10, Unit.YEAR),
}
PLURAL_UNITS = {f"{name}s": length for name, length in UNITS.items()}
del UNITS["sleep"]  # Only "3 sleeps" is a length.

# Meteorological seasons of the northern hemisphere.
SEASONS: dict[str, Annual] = {
    "spring": Months(3, 3),
    "summer": Months(6, 3),
    "autumn": Months(9, 3),
    "fall": Months(9, 3),
    "winter": Months(12, 3),
}

# Keys are patterns. Where countries differ, the date is that of the United States.
HOLIDAYS: dict[str, Annual] = {
    "new year|years 's? day?": MonthDay(1, 1),
    "new_year_'s_eve|new_years_eve|new_year_eve|nye|hogmanay": MonthDay(12, 31),
    "mlk|martin_luther_king day": WeekdayFrom(MONDAY, 1, 15),
    "groundhog day": MonthDay(2, 2),
    "st? valentines|valentine_'s day?": MonthDay(2, 14),
    "president_'s|presidents day": WeekdayFrom(MONDAY, 2, 15),
    "st|saint patrick_'s|patricks|paddy_'s|paddys|patty_'s day?": MonthDay(3, 17),
    "international women_'s|womens day": MonthDay(3, 8),
    "spring break": MonthDay(3, 8, days=21),
    "april fool|fools 's? day?": MonthDay(4, 1),
    "pancake_day|shrove_tuesday|mardi_gras": FromEaster(-47),
    "ash wednesday": FromEaster(-46),
    "mothering sunday": FromEaster(-21),
    "palm sunday": FromEaster(-7),
    "good friday": FromEaster(-2),
    "easter sunday|day?": FromEaster(0),
    "easter weekend": FromEaster(-2, days=4),
    "easter monday": FromEaster(1),
    "easter break|holiday|holidays": FromEaster(-7, days=15),
    "earth day": MonthDay(4, 22),
    "may day": MonthDay(5, 1),
    "cinco de mayo": MonthDay(5, 5),
    "mother_'s|mothers day": WeekdayFrom(SUNDAY, 5, 8),
    "memorial day weekend?": WeekdayFrom(MONDAY, 5, 25),
    "father_'s|fathers day": WeekdayFrom(SUNDAY, 6, 15),
    "juneteenth": MonthDay(6, 19),
    "canada day": MonthDay(7, 1),
    "independence day": MonthDay(7, 4),
    "labor|labour day weekend?": WeekdayFrom(MONDAY, 9, 1),
    "columbus day": WeekdayFrom(MONDAY, 10, 8),
    "halloween weekend?": MonthDay(10, 31),
    "bonfire|guy_fawkes night": MonthDay(11, 5),
    "veterans|veteran_'s|remembrance|armistice day": MonthDay(11, 11),
    "thanksgiving day|break|weekend?": WeekdayFrom(THURSDAY, 11, 22),
    "black friday": WeekdayFrom(FRIDAY, 11, 23),
    "cyber monday": WeekdayFrom(MONDAY, 11, 26),
    "christmas eve": MonthDay(12, 24),
    "christmas day?": MonthDay(12, 25),
    "christmas|winter break|holidays|vacation": MonthDay(12, 20, days=14),
    "christmas_time|christmastime|the_holidays": MonthDay(12, 18, days=15),
    "boxing day": MonthDay(12, 26),
    "chinese_new_year|lunar_new_year|cny": NewMoonFrom(1, 21),
    "diwali|deepavali": NewMoonFrom(10, 18),
    "ramadan|ramadhan": Islamic(9, 1, days=30),
    "eid al_fitr|ul_fitr?": Islamic(10, 1),
    "eid al|ul adha": Islamic(12, 10),
}

# Words after which a doubtful name or figure is a date: "in May", "since 2/10".
TIME_PREPOSITIONS = words(
    """in on since until by from before after during through throughout around circa between
    early mid late"""
)
SCHEDULING = words(
    """start starts starting begin begins end ends opens close closes resume resumes airs premieres
    expires due"""
)
RANGE_JOINERS = words("- to until through and or")
DETERMINERS = words("a an the my your his her our their its")

# Words that make the number after them a name or a price.
LABELS = words(
    """room number no flight route page version v model apt unit ext pin code issue episode ep
    chapter vol size bus block blk level part call tel rm sgd usd rs php"""
)

# Words that make the number before them a quantity.
MEASURES = words(
    """mg mcg ml g kg kgs lb lbs oz cm mm km k m mi mph kcal cal cals calories iu units percent %
    x times dollars bucks pounds quid euros yen baht usd gbp sgd
    steps words miles metres meters feet ft people followers likes views points pts stars pages
    pills pill tablets tablet tabs tab caps
    doses dose drinks beers cups cup tsp tbsp sessions rounds cycles degrees ° stone seconds secs
    kids things others"""
) | {*PLURAL_UNITS, "hour", "minute"}
