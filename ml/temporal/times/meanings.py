"""What an expression says, before any calendar is consulted.

The grammar builds these and `resolution` reads them. They nest as the words do: "late May last
year" is a `Portion` of May `Within` the `CalendarUnit` one year back.
"""

from dataclasses import dataclass

from ml.temporal.times.cycles import Cycle
from ml.temporal.times.periods import Length, Unit
from ml.temporal.times.tense import Tense


class Meaning:
    """The base of all meanings."""


@dataclass(frozen=True)
class Years(Meaning):
    """A year, or `count` from it. Below 100 it lacks a century; if `doubtful` it may be a sum."""

    first: int
    count: int = 1
    doubtful: bool = False


@dataclass(frozen=True)
class CalendarUnit(Meaning):
    """The day, week, month or year `steps` from the post's own: "yesterday", "next month"."""

    unit: Unit
    steps: int


@dataclass(frozen=True)
class Recurring(Meaning):
    """One turn of a cycle: "last" is -1 step, "this" 0 and "next" 1; None leaves it to context.

    `tense` overrides the sentence's, for words that settle it ("this coming Friday").
    `may_be_today` lets a weekday in the past tense be the post's own.
    """

    cycle: Cycle
    steps: int | None = None
    tense: Tense | None = None
    may_be_today: bool = False


@dataclass(frozen=True)
class Within(Meaning):
    """The turn of a cycle inside a period: "May 2019", "Friday next week".

    `index` picks among several, from 0, or -1 for the last.
    """

    cycle: Cycle
    container: Meaning
    index: int | None = None


@dataclass(frozen=True)
class Portion(Meaning):
    """Part of a period, between two fractions of the way through: "mid June"."""

    whole: Meaning
    start: float
    end: float


@dataclass(frozen=True)
class Shift(Meaning):
    """A length away from another time: "3 weeks ago", "two days before Christmas"."""

    length: Length
    origin: Meaning


@dataclass(frozen=True)
class Window(Meaning):
    """Some time between the post and a length from it: "in the last month"."""

    length: Length


@dataclass(frozen=True)
class Remainder(Meaning):
    """The post's own week, month or year on one side of it: "earlier this year"."""

    unit: Unit
    ahead: bool


@dataclass(frozen=True)
class Elapsed(Meaning):
    """The start of something that has lasted up to the post.

    `personal` marks the writer's own counts, such as time sober and anniversaries, and
    `names_event` that the next words say what began: "2 years since the crash".
    """

    length: Length
    personal: bool = False
    names_event: bool = False


@dataclass(frozen=True)
class Duration(Meaning):
    """A length with neither end given."""

    length: Length


@dataclass(frozen=True)
class FromEvent(Meaning):
    """A length away from the event that the next words name: "3 weeks after surgery"."""

    length: Length


@dataclass(frozen=True)
class Aforesaid(Meaning):
    """The date last mentioned, or the whole `unit` around it: the "that" of "that year"."""

    unit: Unit | None = None


@dataclass(frozen=True)
class TimeOfDay(Meaning):
    """A clock time or part of the day. It takes the day named beside it, or else the post's."""


class FromBirth(Meaning):
    """The base of the meanings that need a birth date."""


@dataclass(frozen=True)
class Age(FromBirth):
    """While the writer was from `youngest` to `oldest` years old."""

    youngest: int
    oldest: int


@dataclass(frozen=True)
class SchoolYears(FromBirth):
    """The school years that the writer began aged from `youngest` to `oldest`."""

    youngest: int
    oldest: int


@dataclass(frozen=True)
class Birthday(FromBirth):
    """The writer's birthday at `age`, or else the turn that `steps` picks, as in `Recurring`."""

    age: int | None = None
    steps: int | None = None


@dataclass(frozen=True)
class EitherOrder(Meaning):
    """The two readings of a date in figures."""

    month_first: Meaning
    day_first: Meaning


@dataclass(frozen=True)
class Series(Meaning):
    """Dates that share words ("19-20 Oct"), parted by the tokens at the indexes `joiners`."""

    members: tuple[Meaning, ...]
    joiners: tuple[int, ...]


TODAY = CalendarUnit(Unit.DAY, 0)
# Claims words that only look like a date ("every Monday"), so that no shorter rule takes them.
NOT_A_DATE = Meaning()


def root_of(meaning: Meaning) -> Meaning:
    """The innermost part of a meaning, from which the rest is counted."""
    match meaning:
        case Within(container=inner) | Portion(inner) | Shift(origin=inner) | EitherOrder(inner):
            return root_of(inner)
    return meaning
