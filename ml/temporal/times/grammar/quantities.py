"""Numbers and lengths of time: "twenty-one", "a year and a half", "about 3 wks"."""

from dataclasses import dataclass, replace

from ml.temporal.times import lexicon
from ml.temporal.times.grammar.registry import include, rule, table
from ml.temporal.times.patterns import Place
from ml.temporal.times.periods import Length, Unit

_LONGEST_DAYS = 120 * Unit.YEAR.value


@dataclass(frozen=True)
class Amount:
    """A round number stands for all that rounds to it, hence the default slack."""

    count: float
    slack: float = 0.5


_ONE = Amount(1)

table("small", lexicon.SMALL_NUMBERS)
table("tens", lexicon.TENS)
table("ordinal_word", lexicon.ORDINALS)
include("ordinal", "ordinal_word")
table("unit", lexicon.UNITS | lexicon.PLURAL_UNITS)
table("units", lexicon.PLURAL_UNITS)
table("fraction", {"a? half|½": 0.5, "a_quarter|¼": 0.25, "three_quarters|¾": 0.75})
include("number", "small", "tens", "integer")
table(
    "amount",
    {
        "a|an": _ONE,
        "a? couple of?": Amount(2, 1),
        "a? few": Amount(3, 1.5),
        "several|some|a_handful_of|a_number_of|a_bunch_of": Amount(4, 2),
        "many": Amount(8, 5),
        "a dozen": Amount(12, 1),
        "a|one hundred": Amount(100),
    },
)
# Each hedge moves the best guess by so many units.
table(
    "hedge",
    {
        "about|around|roughly|approximately|like|maybe|probably|some|~|a_good|another": 0.0,
        "almost|nearly|close_to|just_under|under|less_than|not_quite|going_on|coming_up_on": -0.1,
        "over|more_than|at_least|just_over|well_over|a_little_over|a_bit_over": 0.1,
    },
)


@rule("integer", "INTEGER")
def integer(at: Place) -> int:
    return int(at.text)


@rule("ordinal", "ORDINAL")
def ordinal_in_figures(at: Place) -> int:
    return int(at.text[:-2])


@rule("number", "<tens> <ones:small>")
@rule("ordinal", "<tens> <ones:ordinal_word>")
def compound_number(tens: int, ones: int) -> int | None:
    return tens + ones if ones < 10 else None


@rule("fraction", "PAIR")
def fraction_in_figures(at: Place) -> float | None:
    numerator, denominator = map(int, at.text.split("/"))
    return numerator / denominator if 0 < numerator < denominator <= 4 else None


@rule("amount", "<number>")
def whole_amount(number: int) -> Amount:
    return Amount(number)


@rule("amount", "DECIMAL")
def decimal_amount(at: Place) -> Amount:
    return Amount(float(at.text), 0.25)


@rule("amount", "<number> and? <fraction>", "<fraction> of? a|an?")
def fractional_amount(fraction: float, number: int = 0) -> Amount:
    return Amount(number + fraction, 0.25)


@rule("amount", "<number> and a bit")
def amount_and_a_bit(number: int) -> Amount:
    return Amount(number + 0.25, 0.25)


@rule("amount", "<low:number> -|to|or <high:number>")
def amount_between(low: int, high: int) -> Amount | None:
    return Amount((low + high) / 2, (high - low + 1) / 2) if low < high else None


@rule("plain_length", "<amount> more|whole|full|long|short|straight|solid|entire? <unit>")
def counted_length(amount: Amount, unit: Length) -> Length | None:
    length = Length(amount.count * unit.count, unit.unit, amount.slack * unit.count)
    return length if length.days <= _LONGEST_DAYS else None


table("letter_unit", {"d": Unit.DAY, "w": Unit.WEEK, "mon": Unit.MONTH, "y": Unit.YEAR})


@rule("plain_length", "<integer> <unit:letter_unit>")
def clipped_length(integer: int, unit: Unit) -> Length | None:
    """Matches "10d", but not a model such as "1200D"."""
    return counted_length(Amount(integer), Length(1, unit)) if integer < 1000 else None


@rule("plain_length", "<amount>? <unit> and <fraction>")
def length_and_a_fraction(unit: Length, fraction: float, amount: Amount = _ONE) -> Length | None:
    return counted_length(Amount(amount.count + fraction, 0.25), unit)


@rule("plain_length", "<amount>? <unit> and a bit")
def length_and_a_bit(unit: Length, amount: Amount = _ONE) -> Length | None:
    return length_and_a_fraction(unit, 0.25, amount)


@rule("plain_length", "a|an|one <unit> or <high:number>")
def one_or_more(unit: Length, high: int) -> Length | None:
    amount = amount_between(1, high)
    return counted_length(amount, unit) if amount else None


include("summed_length", "plain_length")


@rule("summed_length", "<large:plain_length> ,|and? <small:plain_length>")
def length_in_two_units(large: Length, small: Length) -> Length | None:
    """Matches "2 years and 3 months", which is as precise as its smaller unit."""
    if small.days >= large.unit.value:
        return None
    return replace(small, count=small.count + large.days / small.unit.value)


include("length", "summed_length")


@rule(
    "length",
    "<hedge> <length:summed_length> or_so|ish?",
    "<length:summed_length> or_so|or_more|ish",
)
def hedged_length(length: Length, hedge: float = 0) -> Length:
    # One year give or take a whole year would say nothing, so short counts widen less.
    slack = max(length.slack, min(2 * length.slack, length.count / 2), length.count / 8)
    return Length(length.count + hedge, length.unit, slack)


@rule("length", "<number> ish|odd|+|or_so|plus <unit>")
def hedged_number(number: int, unit: Length) -> Length | None:
    length = counted_length(Amount(number), unit)
    return hedged_length(length) if length else None


@rule("length", "exactly <length:summed_length>", "<length:summed_length> exactly|to_the_day")
def exact_length(length: Length) -> Length:
    return length.exactly()


@rule("uncounted_length", "<units>")
def uncounted_length(units: Length, at: Place) -> Length | None:
    """The "months" of "months ago", but not the "years" of "thousands of years ago"."""
    if at.before() in ("of", "this", "these", "those", "INTEGER") or at.before()[0].isdigit():
        return None
    return Length(4 * units.count, units.unit, 2 * units.count)
