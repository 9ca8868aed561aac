import pytest
from django.db.models.functions import Now
from django.urls import reverse

from mhmonitor.accounts.models import Role
from mhmonitor.jobs import runner
from mhmonitor.jobs.models import Job
from ml.errors import ExplainedError
from summaries.models import Checkpoint, Summary
from summaries.scope import Scope
from summaries.services import training
from summaries.services.writing import latest_summary
from tests import cast


@pytest.fixture
def lead(db):
    return cast.person(Role.STUDY_LEAD)


@pytest.fixture
def subject(clinician, lead):
    record = cast.consenting_client(clinician, name="Subject")
    cast.upload(record, cast.demo_story(1))
    cast.run_jobs("import")
    return record


def start(lead):
    return training.start_training(lead, system="thvae", preset="tiny", minutes=1)


def test_only_timelines_with_training_consent_and_not_for_testing_are_used(lead, subject, analysed):
    cast.studied(analysed, lead, use="test")
    with pytest.raises(ExplainedError, match="consent to training"):
        start(lead)
    cast.studied(subject, lead)
    assert list(start(lead).clients.all()) == [subject.client]


def test_training_takes_turns_and_can_be_cancelled_and_resumed(lead, subject, monkeypatch):
    cast.studied(subject, lead)
    checkpoint = start(lead)
    with monkeypatch.context() as patch:
        patch.setattr(training, "SECONDS_PER_TURN", 1e-6)
        runner.run(training.training_job(checkpoint).pk)
    checkpoint.refresh_from_db()
    first_file, first_losses = checkpoint.file.name, checkpoint.losses
    assert training.training_job(checkpoint).state == Job.State.QUEUED

    training.set_training(lead, checkpoint, running=False)
    cast.run_jobs("training")
    checkpoint.refresh_from_db()
    assert (checkpoint.state, checkpoint.losses) == ("cancelled", first_losses)
    assert Checkpoint.objects.current("thvae") is None

    training.set_training(lead, checkpoint, running=True)
    cast.run_jobs("training")
    checkpoint = Checkpoint.objects.current("thvae")
    assert checkpoint.losses[0] == first_losses[0]
    assert checkpoint.report["loss_after"] < checkpoint.report["loss_before"]
    assert not checkpoint.file.storage.exists(first_file)
    assert "nineteen" not in str(checkpoint.segments)


def test_training_stops_when_its_consent_ends(lead, subject):
    cast.studied(subject, lead)
    checkpoint = start(lead)
    subject.client.consents.filter(purpose="training").update(withdrawn_at=Now())
    cast.run_jobs("training")
    assert "Consent to training has ended" in training.training_job(checkpoint).error


def test_what_a_model_wrote_is_withdrawn_with_it(signed_in, lead, subject, summarised):
    address = reverse("compare", args=[summarised.client.pk, "thvae"])
    assert "has to be trained first" in signed_in.get(address).text
    cast.studied(subject, lead)
    checkpoint, default = start(lead), latest_summary(summarised, Scope())
    written = Summary.objects.create(
        client=summarised.client,
        system="thvae",
        checkpoint=checkpoint,
        made_with={},
        raw={},
        notes=[],
    )
    assert latest_summary(summarised, Scope(), "thvae") == written
    assert latest_summary(summarised, Scope()) == default
    subject.client.consents.filter(purpose="training").update(withdrawn_at=Now())
    assert latest_summary(summarised, Scope(), "thvae") is None
