import json
from datetime import date

import pytest
from django.conf import settings
from django.db import DatabaseError

from mhmonitor.jobs.models import Job
from tests import cast
from timelines.course import moments
from timelines.models import Analysis, Post
from timelines.record import CareRecord
from timelines.services.clients import update_client
from timelines.services.consent import record_consent, withdraw_consent


def imported(record, posts, **options):
    upload = cast.upload(record, posts, **options)
    cast.run_jobs("import")
    upload.refresh_from_db()
    return upload


def test_a_newer_export_adds_only_its_new_posts(record):
    imported(record, {"2025-01-02": "second"})
    again = imported(record, {"2025-01-01": "first", "2025-01-02": "second"})
    assert (again.added, again.skipped) == (1, {"already imported": 1})
    assert [post.text for post in record.posts.in_order()] == ["first", "second"]


def test_ids_that_repeat_between_files_lose_no_post(record):
    for text in ("one", "another"):
        imported(
            record, json.dumps({"posts": [{"id": "p1", "posted_at": "2025-01-01", "text": text}]})
        )
    assert record.posts.count() == 2


def test_the_same_words_at_the_same_time_are_two_posts_and_stay_two(record):
    twice = "date,text\n2025-01-01 10:00,no\n2025-01-01 10:00,no"
    assert [imported(record, twice).added for _ in range(2)] == [2, 0]


def test_a_withheld_post_stays_withheld(record):
    imported(record, {"2025-01-01": "private"})
    Post.objects.update(withheld=True)
    imported(record, {"2025-01-01": "private"})
    assert not record.posts.exists()


def test_posts_outside_the_consented_days_in_the_clients_zone_are_never_stored(clinician):
    record = cast.consenting_client(
        clinician, timezone="America/New_York", posts_from=date(2025, 2, 1)
    )
    upload = imported(
        record,
        {"2025-02-01T03:00Z": "January there", "2025-02-01T06:00Z": "kept", "2199-01-01": "x"},
    )
    assert [post.text for post in Post.objects.all()] == ["kept"]
    assert upload.skipped == {"outside the consented dates": 1, "dated in the future": 1}


def test_nothing_is_stored_if_consent_is_withdrawn_while_the_file_waits(record):
    stored = settings.MEDIA_ROOT / cast.upload(record, cast.POSTS).file.name
    withdraw_consent(record, record.client.consents.get())
    assert not stored.exists()
    cast.run_jobs("import")
    assert not Post.objects.exists()


@pytest.mark.parametrize("content", [cast.as_json(cast.POSTS), "not a table"])
def test_the_upload_is_deleted_once_it_has_been_read(record, content):
    upload = cast.upload(record, content)
    stored = settings.MEDIA_ROOT / upload.file.name
    assert stored.exists()
    assert "okafor" not in str(stored)
    cast.run_jobs("import")
    assert not stored.exists()


def test_a_refused_file_is_explained_on_the_clients_page(signed_in, record):
    imported(record, "date,text\n03/04/2025,x")
    assert "day or the month first" in signed_in.get(record.client.get_absolute_url()).text


def test_an_oversized_upload_is_refused_from_its_header(signed_in, record):
    address = f"{record.client.get_absolute_url()}upload/"
    assert signed_in.post(address, CONTENT_LENGTH=str(10**9)).status_code == 413


def test_a_posts_text_cannot_change(record):
    imported(record, {"2025-01-01": "as written"})
    with pytest.raises(DatabaseError, match="never changes"):
        Post.objects.update(text="improved")


def test_a_files_change_labels_outrank_detection(record):
    post = {"posted_at": "2025-01-01", "text": "The bins go out on Tuesday.", "switch": True}
    imported(record, json.dumps({"posts": [post]}))
    [moment] = moments(record)
    assert (moment.change.switch, moment.confirmed) == (True, True)


def test_silence_is_known_only_as_far_as_every_source_is_imported(record):
    imported(record, {"2025-01-01": "x"}, complete_until=date(2025, 3, 1))
    record_consent(record, purposes=["care"], granted_on=date(2025, 1, 1), new_source="Forum")
    forum = record.sources.get(name="Forum")
    imported(record, {"2025-01-01": "y"}, source=forum, complete_until=date(2025, 2, 1))
    assert CareRecord(record.client).coverage.known_until == date(2025, 2, 1)


def test_days_that_were_outside_consent_at_the_import_never_become_a_silence(clinician):
    record = cast.consenting_client(clinician, posts_until=date(2025, 1, 31))
    imported(record, {"2025-01-01": "kept", "2025-03-01": "not stored"})
    record_consent(record, purposes=["care"], granted_on=date(2025, 1, 1), new_source="Diary")
    unknown = CareRecord(record.client).coverage.unknown(date(2025, 1, 1), date(2025, 4, 1))
    assert unknown == [(date(2025, 2, 1), date(2025, 4, 1))]


def test_each_post_is_analysed_once(analysed):
    before = set(analysed.findings.values_list("pk", flat=True))
    imported(analysed, cast.POSTS | {"2025-03-20": "The kettle is descaled."})
    cast.run_jobs("analysis")
    assert before <= set(analysed.findings.values_list("pk", flat=True))
    assert Analysis.objects.count() == len(cast.POSTS) + 1


def test_a_new_time_zone_moves_instants_keeps_clock_times_and_queues_analysis(record):
    imported(record, {"2025-01-01T23:30Z": "instant", "2025-01-01T23:30": "clock"})
    cast.run_jobs("analysis")
    details = {"name": "Wren", "birth_date": None, "date_order": "mdy", "care_team": []}
    update_client(record, timezone="Asia/Tokyo", **details)
    local = {
        p.text: (p.day.day, p.posted_at.astimezone(record.client.zone).hour) for p in record.posts
    }
    assert local == {"instant": (2, 8), "clock": (1, 23)}
    assert Job.objects.filter(kind="analysis", state="queued").exists()
