from dataclasses import replace
from datetime import date, timedelta

from hypothesis import given
from hypothesis import strategies as st

from ml.analysis.changes import Change, Direction, MoodPoint, find_changes, segments
from ml.analysis.gaps import find_gaps

START = date(2025, 1, 1)
SLIDE = [0.1, 0, -0.3, -0.5, -0.7, -0.9, 0, 0.1]


def series(moods, days_apart=2):
    return [MoodPoint(START + timedelta(n * days_apart), mood) for n, mood in enumerate(moods)]


def test_a_sudden_flip_is_a_switch_in_its_direction():
    changes = find_changes(series([0.5, 0.7, -0.8, -0.1, -0.6, 0.8]))
    assert [(n, change.direction) for n, change in enumerate(changes) if change.switch] == [
        (2, "worse"),
        (5, "better"),
    ]


def test_a_deepening_run_is_an_escalation():
    changes = find_changes(series(SLIDE))
    assert [change.name for change in changes[2:6]] == ["Gradual fall"] * 4
    assert not any(changes[:2] + changes[6:])


def test_a_low_mood_that_is_easing_is_not_a_fall():
    assert not any(find_changes(series([-0.9, -0.8, -0.78, -0.5, -0.3])))


def test_ordinary_ups_and_downs_are_no_change():
    assert not any(find_changes(series([0, 0.4, 0.1, -0.3, 0, 0.5, 0, -0.2])))


def test_nothing_is_inferred_across_a_long_silence():
    assert not any(find_changes(series([0.8, -0.8, *SLIDE], days_apart=60)))


def test_a_post_in_another_language_neither_changes_nor_hides_a_change():
    assert [change.switch for change in find_changes(series([0.8, None, -0.8]))] == [
        False,
        False,
        True,
    ]


def test_rulings_outrank_detection_and_define_the_segments():
    points = series([0.7, -0.8, 0, 0, 0])
    points[1] = replace(points[1], switch=False)
    points[3] = replace(points[3], switch=True, direction=Direction.BETTER)
    changes = find_changes(points)
    assert changes[3] == Change(switch=True, direction=Direction.BETTER)
    assert list(segments(changes)) == [slice(0, 3), slice(3, 5)]


@given(st.lists(st.none() | st.floats(-1, 1)), st.integers(0, 40))
def test_segments_hold_every_post_once(moods, days_apart):
    changes = find_changes(series(moods, days_apart))
    assert [mood for segment in segments(changes) for mood in moods[segment]] == moods
    assert all(change.direction for change in changes if change)


def test_a_gap_is_long_for_this_writer_and_may_run_to_the_last_import():
    daily = [START + timedelta(n) for n in (0, 1, 2, 3, 4, 30)]
    assert find_gaps(daily, date(2025, 3, 1)) == [
        (date(2025, 1, 6), date(2025, 1, 30)),
        (date(2025, 2, 1), date(2025, 3, 1)),
    ]
    assert find_gaps([START + timedelta(20 * n) for n in range(8)]) == []


@given(
    st.lists(st.dates(date(2020, 1, 1), date(2021, 1, 1))).map(sorted),
    st.none() | st.dates(max_value=date(2200, 1, 1)),
)
def test_no_post_lies_in_a_gap(days, known_until):
    for first, last in find_gaps(days, known_until):
        assert first <= last
        assert not any(first <= day <= last for day in days)
