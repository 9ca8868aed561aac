import json
from datetime import date
from io import StringIO

import pytest
from django.core.management import call_command
from django.db.models.functions import Now
from django.urls import reverse

from ml.timeline import Period
from summaries.scope import Scope
from summaries.services.writing import latest_summary, request_summary
from tests import cast
from timelines.events import recorded_events
from timelines.models import Analysis
from timelines.presenters.event_lanes import event_lanes
from timelines.record import CareRecord
from timelines.services.analysis import queue_outdated_analyses
from timelines.services.clients import update_client

STORY = {
    "2025-01-20": "I started sertraline yesterday.",
    "2025-03-10": "I stopped taking sertraline today.",
    "2025-03-12": "I was diagnosed with anxiety when I was 19.",
}


@pytest.fixture
def story(record):
    cast.upload(record, STORY)
    cast.run_jobs("import", "analysis")
    return record


def event(record, event_type):
    return next(each for each in recorded_events(record) if each.event.type == event_type)


def choose(browser, record, event_type, **data):
    key = event(record, event_type).key
    return browser.post(reverse("event", args=[record.client.pk, key]), data)


def test_events_are_listed_at_their_true_precision_with_undated_ones_last(story):
    assert [(each.name, each.when) for each in recorded_events(story)] == [
        ("Medication started", "19 January 2025"),
        ("Medication stopped", "10 March 2025"),
        ("Diagnosis", "date unknown"),
    ]


def test_a_birth_date_dates_an_age(story):
    details = {"name": "Wren", "timezone": "UTC", "date_order": "mdy", "care_team": []}
    update_client(story, birth_date=date(2000, 1, 1), **details)
    cast.run_jobs("analysis")
    assert event(story, "diagnosis").when == "about 2019"


def test_a_treatment_is_a_span_that_stays_open_without_a_reported_end(signed_in, story):
    def spans():
        return event_lanes(recorded_events(story), Period(), (date(2025, 1, 1), date(2025, 6, 1)))[
            "spans"
        ]

    span = {"lane": "Medication", "from": date(2025, 1, 19)}
    assert spans() == [span | {"to": date(2025, 3, 10), "ended": True}]
    choose(signed_in, story, "medication_stop", choice="reject")
    assert spans() == [span | {"to": date(2025, 6, 1), "ended": False}]


def test_rulings_survive_reanalysis_and_new_posts_and_reach_the_summary(signed_in, story):
    choose(signed_in, story, "medication_start", choice="redate", month=12, year=2024)
    choose(signed_in, story, "medication_stop", choice="reject")
    cast.upload(story, STORY | {"2025-01-22": "Day 4 of sertraline."})
    Analysis.objects.update(version="older")
    queue_outdated_analyses()
    cast.run_jobs("import", "analysis")
    request_summary(story, Scope())
    cast.run_jobs("summary")

    assert len(recorded_events(story)) == 3
    assert event(story, "medication_stop").rejected
    assert (date(2025, 1, 19),) * 2 in event(story, "medication_start").event.alternatives
    reported = latest_summary(story, Scope()).sentences.filter(subject="Events")
    assert [sentence.text for sentence in reported] == ["Reported: medication started, Dec 2024."]


def test_another_candidate_date_can_be_chosen(signed_in, story):
    choose(signed_in, story, "medication_start", choice="redate", year=2023)
    choose(signed_in, story, "medication_start", choice="2025-01-19/2025-01-19")
    assert event(story, "medication_start").when == "19 January 2025"


def test_a_confirmed_event_stays_when_no_model_finds_it_any_more(signed_in, story):
    choose(signed_in, story, "medication_start", choice="confirm")
    Analysis.objects.update(event_mentions=None)
    [kept] = recorded_events(story)
    assert (kept.when, len(kept.event.evidence)) == ("19 January 2025", 1)


def test_an_added_event_names_its_author_and_follows_consent(signed_in, story):
    signed_in.post(reverse("events", args=[story.client.pk]), {"type": "job_loss", "year": 2022})
    cast.run_jobs("summary")
    assert event(story, "job_loss").when == "about 2022"
    assert "Added by Sam" in signed_in.get(story.client.get_absolute_url()).text
    story.client.consents.update(withdrawn_at=Now())
    assert recorded_events(CareRecord(story.client)) == []


@pytest.mark.parametrize(
    ("when", "message"),
    [
        ({"day": 3, "year": 2024}, "needs its month"),
        ({"day": 30, "month": 2, "year": 2024}, "29 days"),
        ({"year": 2199}, "future"),
    ],
)
def test_an_impossible_date_is_explained(signed_in, story, when, message):
    assert message in choose(signed_in, story, "diagnosis", choice="redate", **when).text


def test_the_commands_train_and_score_on_a_sites_own_dates(tmp_path):
    gold = {"gold": {"events": [{"type": "medication_start", "date": "2025-01"}]}}
    (file := tmp_path / "a.json").write_text(json.dumps(json.loads(cast.as_json(STORY)) | gold))
    weights = tmp_path / "weights.json"
    call_command("train_events", file, output=weights, stdout=StringIO())
    call_command("evaluate_events", file, weights=weights, json=True, stdout=(output := StringIO()))
    scores = [row for row in json.loads(output.getvalue()) if row["type"] == "medication_start"]
    assert len(scores) >= 5
    assert all(row["right"] == row["wanted"] == 1 for row in scores)
