import json

import pytest

from ml.errors import ExplainedError
from ml.temporal.events import SHIPPED, EventFinder
from ml.temporal.events.maxent import Classifiers
from ml.temporal.events.training import evaluate_events, train_events

POST = {"posted_at": "2024-06-12", "text": "Quillfeather fired me in March."}


def annotated(folder, events, posts=(POST,)):
    path = folder / "timeline.json"
    path.write_text(json.dumps({"birth_date": None, "posts": posts, "gold": {"events": events}}))
    return path


def overall(scores):
    return {score.system: score for score in scores if score.type is None}


def test_the_shipped_weights_are_what_training_gives(tmp_path):
    train_events(tmp_path / "weights.json")
    rebuilt, shipped = Classifiers.read(tmp_path / "weights.json"), Classifiers.read(SHIPPED)
    for name in ("date", "constraint"):
        new, old = getattr(rebuilt, name).weights, getattr(shipped, name).weights
        # Loosely, so that a small change to the time tagger does not demand retraining.
        assert len(new.keys() ^ old.keys()) < 0.03 * len(old)
        assert max(abs(new[key][-1] - old[key][-1]) for key in new.keys() & old.keys()) < 0.5


def test_a_sites_histories_are_learnt_from_without_keeping_their_rare_words(tmp_path, finder):
    weights = tmp_path / "weights.json"
    train_events(weights, [annotated(tmp_path, [{"type": "job_loss", "date": "2024-03"}])])
    assert EventFinder(weights=weights).version != finder.version
    assert "quillfeather" not in weights.read_text()


def test_cross_validation_scores_every_system_and_none_beats_the_oracle():
    scores = overall(evaluate_events())
    assert list(scores) == ["baseline1", "baseline2", "date", "joint", "oracle", "all_occurrences"]
    assert 0.8 < scores["joint"].f1 <= scores["oracle"].f1


@pytest.mark.parametrize(
    ("dates", "counts"),
    [
        ({"date": "2024-03-02"}, (1, 1, 1)),
        ({"earliest": "2024-01", "latest": "2024-04"}, (1, 1, 1)),
        ({"date": "2023"}, (0, 1, 1)),
        ({}, (0, 1, 0)),
    ],
)
def test_a_date_is_right_in_the_right_month(tmp_path, dates, counts):
    path = annotated(tmp_path, [{"type": "job_loss", **dates}])
    joint = overall(evaluate_events([path], weights=SHIPPED))["joint"]
    assert (joint.right, joint.found, joint.wanted) == counts


@pytest.mark.parametrize(
    ("events", "posts", "complaint"),
    [
        (None, [POST], "gold.events"),
        ([{"type": "lottery_win"}], [POST], "event 1"),
        ([{"type": "job_loss", "date": "March"}], [POST], "event 1"),
        ([{"type": "job_loss", "earliest": "2024", "latest": "2023"}], [POST], "event 1"),
        ([], [POST, {"posted_at": "private words", "text": ""}], "post 2"),
    ],
)
def test_a_faulty_annotated_file_is_explained_without_quoting_it(
    tmp_path, events, posts, complaint
):
    with pytest.raises(ExplainedError, match=complaint) as caught:
        train_events(tmp_path / "weights.json", [annotated(tmp_path, events, posts)])
    assert "private" not in str(caught.value)
