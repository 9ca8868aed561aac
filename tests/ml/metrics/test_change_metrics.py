from dataclasses import astuple

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment
from sklearn.metrics import precision_recall_fscore_support

from ml.analysis.changes import Change
from ml.errors import ExplainedError
from ml.metrics.changes import coverage, post_level, windowed


def labels(letters):
    """S is a switch, E an escalation, B both and a dot neither."""
    return [Change(letter in "SB", letter in "EB") for letter in letters]


def timeline(gold, predicted):
    return labels(gold), labels(predicted)


timelines = st.lists(st.tuples(*[st.sampled_from("..SEB")] * 2), min_size=1, max_size=20).map(
    lambda posts: timeline(*zip(*posts, strict=True))
)


def test_post_level_scores_each_class_and_their_mean():
    scores = post_level([timeline("S.EEE.", "SSEE..")])
    assert astuple(scores["switch"]) == pytest.approx((1 / 2, 1, 2 / 3))
    assert astuple(scores["escalation"]) == pytest.approx((1, 2 / 3, 4 / 5))
    assert astuple(scores["none"]) == pytest.approx((1 / 2, 1 / 2, 1 / 2))
    assert astuple(scores["macro"]) == pytest.approx((2 / 3, 13 / 18, 59 / 90))


def test_a_gold_post_takes_the_earliest_prediction_rather_than_the_nearest():
    scores = windowed([timeline(".SS....", "SS....S")], 1)
    assert astuple(scores["switch"]) == pytest.approx((2 / 3, 1, 4 / 5))


def test_a_prediction_is_used_once():
    assert windowed([timeline("S.S", ".S.")], 1)["switch"].recall == 1 / 2


def test_windows_and_runs_end_with_their_timeline():
    assert windowed([timeline(".S", ".."), timeline("..", "S.")], 3)["switch"].recall == 0
    assert coverage([timeline(".E", ".E"), timeline("EE", "..")])["escalation"].recall == 1 / 3


def test_coverage_weighs_each_runs_best_overlap_by_its_length():
    scores = coverage([timeline("EEEE...E", "E.EEE...")])["escalation"]
    assert scores.recall == pytest.approx((4 * 2 / 5 + 1 * 0) / 5)
    assert scores.precision == pytest.approx((1 * 1 / 4 + 3 * 2 / 5) / 4)


def test_a_class_never_predicted_scores_nothing_and_an_absent_class_is_left_out():
    scores = post_level([timeline("S...", "....")])
    assert astuple(scores["switch"]) == (0, 0, 0)
    assert scores["escalation"] is None
    assert scores["macro"].precision == pytest.approx(3 / 8)
    assert post_level([])["macro"] is None


def test_unequal_lengths_and_negative_windows_are_refused():
    with pytest.raises(ExplainedError, match="one gold label"):
        coverage([timeline("S.", "S")])
    with pytest.raises(ExplainedError, match="window"):
        windowed([], -1)


@given(st.lists(timelines, min_size=1, max_size=3))
def test_post_level_agrees_with_scikit_learn(several):
    gold, predicted = ([c.switch for sides in several for c in sides[n]] for n in (0, 1))
    if scores := post_level(several)["switch"]:
        expected = precision_recall_fscore_support(
            gold, predicted, average="binary", zero_division=0
        )
        assert astuple(scores) == pytest.approx(expected[:3])


@given(timelines, st.integers(0, 4))
def test_a_window_finds_as_many_matches_as_an_optimal_assignment(sides, window):
    gold, predicted = (np.flatnonzero([change.switch for change in side]) for side in sides)
    near = abs(gold[:, None] - predicted) <= window
    most = near[linear_sum_assignment(near, maximize=True)].sum()
    if scores := windowed([sides], window)["switch"]:
        assert scores.recall * len(gold) == pytest.approx(most)
        assert scores.precision * len(predicted) == pytest.approx(most)


@given(timelines)
def test_coverage_is_symmetric_and_never_above_the_post_level_score(sides):
    forwards, backwards = coverage([sides])["macro"], coverage([sides[::-1]])["macro"]
    assert forwards.recall == pytest.approx(backwards.precision)
    assert 0 <= forwards.recall <= post_level([sides])["macro"].recall + 1e-9


@given(timelines)
def test_gold_labels_score_perfectly(sides):
    same = [(sides[0], sides[0])]
    for scores in (post_level(same), windowed(same, 2), coverage(same)):
        assert astuple(scores["macro"]) == (1, 1, 1)
