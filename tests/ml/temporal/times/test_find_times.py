"""What an expression reports besides the middle of its range."""

from datetime import date

import pytest

from ml.temporal.times import find_times

POSTED = date(2024, 6, 12)


def only(text, posted_on=POSTED, **options):
    (found,) = find_times(text, posted_on, **options)
    return found


def days(found):
    return str(found.earliest), str(found.latest)


@pytest.mark.parametrize(
    ("text", "earliest", "latest", "precision"),
    [
        ("9 days ago", "2024-06-03", "2024-06-03", "day"),
        ("3 weeks ago", "2024-05-19", "2024-05-25", "week"),
        ("about 3 weeks ago", "2024-05-15", "2024-05-29", "week"),
        ("4 months ago", "2024-01-28", "2024-02-27", "month"),
        ("last summer", "2023-06-01", "2023-08-31", "season"),
        ("2 years ago", "2021-12-12", "2022-12-11", "year"),
        ("exactly 2 years ago", "2022-06-12", "2022-06-12", "day"),
        ("I left this year", "2024-01-01", "2024-06-12", "season"),
        ("twice in the last 10 days", "2024-06-02", "2024-06-12", "week"),
    ],
)
def test_a_range_is_as_wide_as_the_wording_is_vague(text, earliest, latest, precision):
    found = only(text)

    assert (*days(found), found.precision) == (earliest, latest, precision)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("in May 2019", "absolute"),
        ("in May", "underspecified"),
        ("last May", "relative"),
        ("5 weeks ago", "relative"),
        ("when I was 15", "user_specific"),
        ("8 months sober", "user_specific"),
    ],
)
def test_kind_says_what_resolution_needed(text, kind):
    assert only(text).kind == kind


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("it began in May", ["at"]),
        ("off work since about May", ["since"]),
        ("off work until July", ["until"]),
        ("off work from March to May", ["since", "until"]),
        ("I have been off for 3 weeks", ["elapsed"]),
        ("I was off for 3 weeks", ["duration"]),
        ("3 weeks after the funeral", ["offset"]),
        ("wide awake at 4am", ["time_of_day"]),
    ],
)
def test_role_says_what_the_range_is_of(text, roles):
    assert [found.role for found in find_times(text, POSTED)] == roles


def test_offsets_count_code_points():
    text = "😭😭 İ said it was mid-May’s fault"

    found = only(text)

    assert text[found.start : found.end] == "mid-May"


def test_each_end_of_a_range_is_an_expression():
    text = "away 19-20 Oct 2023"

    assert [text[t.start : t.end] for t in find_times(text, POSTED)] == ["19", "20 Oct 2023"]


def test_each_day_of_a_list_is_an_expression():
    text = "seen May 2, 9 and 16"

    found = find_times(text, POSTED)

    assert [text[t.start : t.end] for t in found] == ["May 2", "9", "16"]
    assert {t.role for t in found} == {"at"}


@pytest.mark.parametrize(("order", "day"), [("mdy", "2021-03-04"), ("dmy", "2021-04-03")])
def test_date_order_decides_ambiguous_figures(order, day):
    assert days(only("seen 3/4/21", date_order=order)) == (day, day)


def test_figures_that_fit_one_order_only_are_read_in_it():
    assert days(only("seen 25/4/21", date_order="mdy")) == ("2021-04-25", "2021-04-25")


def test_an_age_without_a_birth_date_is_found_but_not_dated():
    found = only("it began when I was 15")

    assert (found.earliest, found.latest, found.precision) == (None, None, None)


def test_someone_born_on_a_leap_day_has_a_birthday_every_year():
    found = only("I cried on my birthday", date(2023, 6, 1), birth_date=date(2000, 2, 29))

    assert found.earliest == date(2023, 2, 28)


def test_an_anniversary_dates_the_event_that_it_names():
    text = "2 years since my diagnosis, somehow"

    found = only(text)

    assert found.earliest < date(2022, 6, 12) < found.latest
    assert text[slice(*found.anchor)] == "my diagnosis"


@pytest.mark.parametrize(("word", "day"), [("after", "2023-03-20"), ("before", "2023-02-28")])
def test_an_offset_is_dated_once_its_anchor_is(word, day):
    text = f"it hit me 10 days {word} surgery"
    found = only(text)

    dated = found.counted_from(date(2023, 3, 10), date(2023, 3, 10))

    assert found.earliest is None
    assert text[slice(*found.anchor)] == "surgery"
    assert days(dated) == (day, day)


def test_later_with_nothing_to_count_from_is_not_dated():
    assert only("two weeks later I went back").earliest is None


def test_a_time_of_day_in_a_story_stays_in_the_story():
    _, at_night = find_times("It was 5 May 2020. I rang them at 3am.", POSTED)

    assert at_night.earliest == date(2020, 5, 5)


def test_two_figure_years_follow_the_century_of_the_post():
    assert only("I met him in '98", date(1905, 1, 1)).earliest == date(1898, 1, 1)
