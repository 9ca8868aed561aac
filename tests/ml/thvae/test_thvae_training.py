from dataclasses import replace

import pytest
import torch
from safetensors import safe_open
from safetensors.torch import load_file

from ml.errors import ExplainedError, ModelUnavailableError
from ml.thvae import storage
from ml.thvae.checkpoint import TrainedModel, load_checkpoint
from ml.thvae.presets import KINDS, TINY
from ml.thvae.segments import Segment
from ml.thvae.stretches import MOST_STRETCHES
from ml.thvae.training import Training

UNSEEN = [
    Segment("We ate soup.\nI miss Ottoline badly.\nIt rained.", ["miss Ottoline"]),
    Segment("The bus was late.\nI bought socks.\nNobody ever calls me.", ["Nobody ever calls"]),
    Segment("Therapy is helping.\nThe shop shut.\nI fed the cat.", ["Therapy is helping"]),
]


class Cancelled(Exception):
    pass


@pytest.fixture(scope="module")
def thvae(trained):
    return TrainedModel("thvae", trained["thvae"].network)


def test_thvae_learns_and_uses_every_latent_group(trained):
    report = trained["thvae"].report()
    assert report.loss_after < report.loss_before / 4
    assert report.loss_with_shuffled_latents > 1.2 * report.loss_after
    assert len(report.kl_per_group) == 5
    assert min(report.kl_per_group) > 1


def test_skeleton_learns_and_reports_no_latents(trained):
    report = trained["skeleton"].report().as_dict()
    assert report.keys() == {"loss_before", "loss_after"}
    assert report["loss_after"] < 0.7 * report["loss_before"]


def test_training_keeps_to_its_turn_and_then_to_its_budget(timeline):
    training = Training.start(
        "skeleton", [timeline], replace(TINY, skeleton_passes=999), minutes=0.01
    )
    clock = []
    training.train(1e-6, lambda seconds, loss: clock.append(seconds))
    assert len(clock) == 1
    training.train(600, lambda seconds, loss: clock.append(seconds))
    assert training.finished
    assert clock[-1] >= 0.6 > max(clock[:-1], default=0)


@pytest.mark.parametrize("kind", KINDS)
def test_a_cancelled_training_resumes_to_the_same_weights(timeline, kind, tmp_path):
    preset = replace(TINY, thvae_passes=1, skeleton_passes=1)
    training = Training.start(kind, [timeline], preset, minutes=600, device="cpu")

    def cancel(seconds, loss):
        if training.run.steps == 3:
            raise Cancelled

    with pytest.raises(Cancelled):
        training.train(on_step=cancel)
    training.save_state(tmp_path / "state")
    training.train()
    resumed = Training.resume(tmp_path / "state", [timeline], device="cpu")
    resumed.train()

    assert resumed.run.steps == training.run.steps > 3
    torch.testing.assert_close(resumed.network.state_dict(), training.network.state_dict())
    assert resumed.report().loss_before == training.report().loss_before


def test_the_state_holds_no_text_and_refuses_other_timelines(trained, timeline, tmp_path):
    trained["thvae"].save_state(tmp_path / "state")
    with safe_open(tmp_path / "state", "pt") as file:
        assert "zeppelin" not in str(file.metadata())
    tensors = load_file(tmp_path / "state").values()
    assert all(tensor.is_floating_point() or tensor.dim() == 0 for tensor in tensors)
    with pytest.raises(ExplainedError, match="have changed"):
        Training.resume(tmp_path / "state", [timeline[1:]])


@pytest.mark.parametrize(
    ("kind", "preset", "minutes"), [("gpt", "tiny", 1), ("thvae", "huge", 1), ("thvae", "tiny", 0)]
)
def test_a_bad_request_is_explained(timeline, kind, preset, minutes):
    with pytest.raises(ExplainedError):
        Training.start(kind, [timeline], preset, minutes=minutes)


@pytest.mark.parametrize("kind", KINDS)
def test_a_checkpoint_writes_the_same_summary_without_holding_bart(trained, kind, tmp_path):
    trained[kind].save_checkpoint(tmp_path / "model")
    assert not [name for name in load_file(tmp_path / "model") if ".bart." in name]
    summary = load_checkpoint(tmp_path / "model", "cpu").summarise(UNSEEN)
    assert summary == TrainedModel(kind, trained[kind].network).summarise(UNSEEN) != ""


def test_a_checkpoint_of_another_format_is_refused(trained, tmp_path, monkeypatch):
    trained["thvae"].save_checkpoint(tmp_path / "model")
    monkeypatch.setattr(storage, "FORMAT_VERSION", storage.FORMAT_VERSION + 1)
    with pytest.raises(ModelUnavailableError, match="another version"):
        load_checkpoint(tmp_path / "model")


@pytest.mark.parametrize("name", ["absent", "damaged"])
def test_an_unreadable_checkpoint_is_explained(tmp_path, name):
    (tmp_path / "damaged").write_bytes(b"not a model")
    with pytest.raises(ModelUnavailableError, match="Train the model again"):
        load_checkpoint(tmp_path / name)


def test_the_summary_follows_key_phrases_through_the_whole_timeline(thvae):
    expected = "I miss Ottoline badly. Nobody ever calls me. Therapy is helping."
    assert thvae.summarise(UNSEEN) == expected


def test_the_ablation_ignores_key_phrases(thvae):
    bare = [Segment(segment.text, []) for segment in UNSEEN]
    ablated = thvae.summarise(UNSEEN, key_phrases=False)
    assert ablated == thvae.summarise(bare) != thvae.summarise(UNSEEN)


def test_a_timeline_of_500_segments_gets_a_short_summary_that_reaches_its_end(thvae):
    segments = [Segment(f"Felt low on day {day}.", ["Felt low"]) for day in range(500)]
    sentences = thvae.summarise(segments).split(". ")
    assert len(sentences) == MOST_STRETCHES
    assert int(sentences[-1].strip(".").split()[-1]) >= 475


def test_no_text_gives_an_empty_summary(thvae):
    assert thvae.summarise([]) == thvae.summarise([Segment("\n", [])]) == ""


def test_the_skeleton_model_needs_key_phrases(trained):
    skeleton = TrainedModel("skeleton", trained["skeleton"].network)
    assert skeleton.summarise([Segment("It rained.", [])]) == ""
    with pytest.raises(ExplainedError, match="key phrases"):
        skeleton.summarise(UNSEEN, key_phrases=False)
