import csv
import io
import json
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models.functions import Now
from django.urls import reverse

from evaluation.gold import stored_gold
from evaluation.models import Result
from mhmonitor.accounts.models import Role
from ml.errors import ExplainedError
from ml.timeline import Period
from tests import cast
from timelines.studies import freeze_timeline, phrase_examples

GOLD = {
    "summaries": ["The client cannot sleep and feels worthless."],
    "highlights": [
        {"post": "#4", "start": 2, "end": 15, "annotator": "one"},
        {"post": "#4", "start": 4, "end": 22, "annotator": "two"},
    ],
}


@pytest.fixture
def lead(client, db):
    client.force_login(lead := cast.person(Role.STUDY_LEAD))
    return lead


def load(client, timeline, gold, posts=cast.POSTS):
    content = json.dumps(json.loads(cast.as_json(posts)) | {"gold": gold}).encode()
    file = SimpleUploadedFile("gold.json", content)
    return client.post(reverse("gold", args=[timeline.pk]), {"file": file}, follow=True)


def test_a_timeline_needs_the_consent_of_its_use(lead, analysed):
    with pytest.raises(ExplainedError, match="consent to research"):
        freeze_timeline(lead, analysed.client, "All", "test", Period())


def test_a_post_serves_only_one_use(client, lead, analysed):
    cast.studied(analysed, lead, use="test")
    form = {"subject": analysed.client.pseudonym, "name": "March", "first": date(2025, 3, 1)}
    assert (
        "serves only one use" in client.post(reverse("timelines"), form | {"use": "examples"}).text
    )
    assert client.post(reverse("timelines"), form | {"use": "test"}).status_code == 302


def test_gold_loads_once_and_leaves_the_care_record_alone(client, lead, analysed):
    timeline = cast.studied(analysed, lead)
    for _ in range(2):
        assert "2 highlights by 2 annotators" in load(client, timeline, GOLD).text
    assert stored_gold(timeline).summaries == GOLD["summaries"]
    assert not analysed.labels
    assert phrase_examples() == []


def test_highlights_are_examples_only_while_training_consent_lasts(client, lead, analysed):
    load(client, cast.studied(analysed, lead, use="examples"), GOLD)
    [example] = phrase_examples()
    assert [span.of(example.text) for span in example.phrases] == ["I can't sleep"]
    analysed.client.consents.filter(purpose="training").update(withdrawn_at=Now())
    assert phrase_examples() == []


@pytest.mark.parametrize(
    ("gold", "posts", "message"),
    [
        (None, cast.POSTS, "has no"),
        ({"summaries": "One text."}, cast.POSTS, "a list of texts"),
        ({"highlights": [{"post": "#4", "start": 2, "end": 999}]}, cast.POSTS, "within the posts"),
        ({"summaries": ["Well."]}, {"2025-01-01": "Other words."}, "are not this timeline"),
    ],
)
def test_bad_gold_is_explained_and_nothing_is_stored(client, lead, analysed, gold, posts, message):
    timeline = cast.studied(analysed, lead)
    assert message in load(client, timeline, gold, posts).text
    assert not timeline.gold_summaries.exists()


def test_a_run_needs_its_models_trained(client, lead, analysed):
    form = {"timelines": cast.studied(analysed, lead).pk, "variants": "thvae", "preset": "tiny"}
    assert "Train TH-VAE on the Models page" in client.post(reverse("evaluations"), form).text


def test_a_run_ends_in_a_table_that_follows_consent(client, lead, analysed):
    timeline = cast.studied(analysed, lead)
    load(client, timeline, GOLD)
    form = {"timelines": timeline.pk, "variants": ["naive", "grounded"], "preset": "tiny"}
    address = client.post(reverse("evaluations"), form).url
    cast.run_jobs("evaluation")
    assert all(result.raw["high_level"] and result.seconds for result in Result.objects.all())
    assert "MHIC_sem" in client.get(address).text

    rows = list(csv.DictReader(io.StringIO(client.get(f"{address}systems.csv").text)))
    means = {(row["metric"], row["system"]): row["mean"] for row in rows}
    assert float(means["MHIC_sem", "Grounded"]) > 0
    assert float(means["FC_Expert", "Naive"]) > 0
    assert means["MHIC_sem", "Naive"] == ""
    assert r"\begin{table*}" in client.get(f"{address}systems.tex").text

    analysed.client.consents.filter(purpose="research").update(withdrawn_at=Now())
    assert "2 results left out" in client.get(address).text
    assert client.get(f"{address}systems.csv").status_code == 404
