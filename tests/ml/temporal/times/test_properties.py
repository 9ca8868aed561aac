"""What must hold for any text and any date."""

import sys
from datetime import date, timedelta

import pytest
from dateutil.relativedelta import relativedelta
from hypothesis import given, settings
from hypothesis import strategies as st

from ml.temporal.times import describe_range, find_times
from ml.temporal.times.lexicon import MONTH_NAMES, WEEKDAYS

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)

# Random characters almost never form a date, so most texts are made of pieces of dates.
PIECES = """in on since until for the a last next this ago later before after of from to and - , .
    i was will been when my turned age birthday anniversary sober early late end first half about
    day days week wks month mos year years decades may Feb December fri weekend easter summer xmas
    today tomorrow night 9pm 0 00 1 2 12 29 31 99 120 1600 2024 2299 9999 0th 31st 999th 1.5 1/0
    1/2 2/29 13/13 0/0/00 2023-02-29 '09 00s 1990s 25:61 ( @ 9/8c 0800 hrs 2015/16 ramadan cny
    ½ ٣ ſ İ""".split()

days = st.dates(date(1800, 1, 1), date(2200, 12, 31))
texts = st.text() | st.lists(st.sampled_from(PIECES), max_size=40).map(" ".join)


def middle(found):
    return found.earliest + (found.latest - found.earliest) / 2


@settings(seeded, max_examples=500)
@given(texts, days, st.none() | days, st.sampled_from(["dmy", "mdy"]))
def test_any_text_gives_ordered_spans_and_ordered_ranges(text, posted_on, birth_date, order):
    previous_end = 0
    for found in find_times(text, posted_on, birth_date=birth_date, date_order=order):
        assert previous_end <= found.start < found.end <= len(text)
        assert (found.earliest is None) == (found.latest is None) == (found.precision is None)
        assert found.earliest is None or found.earliest <= found.latest
        assert describe_range(found.earliest, found.latest)
        previous_end = found.end


@seeded
@given(days, st.integers(1, 100), st.sampled_from(["days", "weeks", "months", "years"]))
def test_a_count_ago_is_centred_that_far_back(posted_on, count, unit):
    (found,) = find_times(f"{count} {unit} ago", posted_on)

    assert middle(found) == posted_on - relativedelta(**{unit: count})
    assert found.latest <= posted_on


@seeded
@given(days, days)
def test_a_full_date_does_not_depend_on_the_post(day, posted_on):
    for text in (day.isoformat(), f"{day.day} {MONTH_NAMES[day.month - 1]} {day.year}"):
        (found,) = find_times(text, posted_on)
        assert found.earliest == found.latest == day


@seeded
@given(days, st.sampled_from([*MONTH_NAMES, *WEEKDAYS, "Easter"]))
def test_tense_picks_the_side_of_the_post(posted_on, name):
    (past,) = find_times(f"I left during {name}", posted_on)
    (future,) = find_times(f"I will leave during {name}", posted_on)

    assert past.latest <= posted_on <= future.earliest


@seeded
@given(days, st.sampled_from(list(WEEKDAYS)))
def test_last_weekday_is_in_the_seven_days_before(posted_on, name):
    (found,) = find_times(f"last {name}", posted_on)

    assert found.earliest.weekday() == WEEKDAYS[name]
    assert timedelta(1) <= posted_on - found.earliest <= timedelta(7)


@seeded
@given(days, st.integers(1, 100))
def test_an_age_runs_from_one_birthday_to_the_next(born, age):
    (found,) = find_times(f"when I was {age}", date(2200, 1, 1), birth_date=born)

    assert found.earliest == born + relativedelta(years=age)
    assert found.latest + timedelta(1) == born + relativedelta(years=age + 1)


@pytest.mark.parametrize("step", ["100 years later, ", "100 years earlier, ", "the following May "])
def test_a_long_chain_of_offsets_stays_on_the_calendar(step):
    assert find_times("In 2020, " + step * 400, date(2024, 6, 12))


def calls_to_tag(text):
    """A measure of work that, unlike a clock, is the same on every run."""
    calls = 0

    def count(*_event):
        nonlocal calls
        calls += 1

    outer = sys.getprofile()
    sys.setprofile(count)
    try:
        find_times(text, date(2024, 6, 12))
    finally:
        sys.setprofile(outer)
    return calls


@pytest.mark.parametrize(
    "piece", ["1 ", "may ", "a year and ", "1-2 May to ", "9pm ", "twenty ", "1, 2, 3, "]
)
def test_work_grows_in_step_with_repetition(piece):
    calls_to_tag(piece * 400)  # The first call indexes the grammar and fills the caches.

    assert calls_to_tag(piece * 400) < 4.2 * calls_to_tag(piece * 100)
