from datetime import date

import pytest
from django.urls import reverse

from ml.timeline import Period
from summaries.brief import Brief
from summaries.models import Edit, Evidence
from summaries.scope import Scope
from summaries.services import editing
from summaries.services.writing import latest_summary
from tests import cast


def sleep_sentence(record):
    first_layer = latest_summary(record, Scope()).sentences.filter(section="presenting")
    return first_layer.get(evidence__quote__contains="lie awake")


def shown(record, scope=None, section="presenting"):
    rows = Brief(record, scope or Scope()).edited.sections[section]
    return [row.edit.text if row.edit else row.sentence.text for row in rows]


def regenerate(record):
    cast.upload(record, {"2025-01-07T09:00": "The bins go out on Tuesdays now."})
    cast.run_jobs("import", "analysis", "summary")


@pytest.mark.parametrize("wording", ["Sleeps very little.", ""], ids=["reworded", "struck"])
def test_an_edit_outlives_regeneration(summarised, wording):
    before = sleep_sentence(summarised)
    editing.reword_sentence(summarised, before, wording)
    regenerate(summarised)
    assert sleep_sentence(summarised).pk != before.pk
    assert wording in shown(summarised)
    assert before.text not in shown(summarised)


@pytest.mark.parametrize("wording", ["Sleeps very little.", ""], ids=["reworded", "struck"])
def test_an_edit_never_hides_a_sentence_that_has_gained_evidence(summarised, wording):
    sentence = sleep_sentence(summarised)
    editing.reword_sentence(summarised, sentence, wording)
    news = cast.post_with(summarised, "parcel")
    Evidence.objects.create(sentence=sentence, post=news, start=0, end=3, quote="The")
    assert sentence.text in shown(summarised)
    assert (wording in shown(summarised)) == bool(wording)


def test_an_edit_whose_evidence_is_elsewhere_is_listed_as_earlier(signed_in, summarised):
    editing.reword_sentence(summarised, sleep_sentence(summarised), "Sleeps very little.")
    page = signed_in.get(summarised.client.get_absolute_url(), {"first": "2025-03-01"})
    assert [row.edit.text for row in page.context["brief"].edited.earlier_edits] == [
        "Sleeps very little."
    ]
    assert "Your earlier edits (1)" in page.text


def test_an_added_sentence_keeps_to_its_period_but_background_stands(summarised):
    march = Scope(Period(date(2025, 3, 1)))
    editing.add_sentence(summarised, march, "presenting", "Seen today.")
    editing.add_sentence(summarised, march, "background", "Lives alone.")
    assert shown(summarised, march) == ["Seen today."]
    assert "Seen today." not in shown(summarised)
    assert shown(summarised, section="background") == ["Lives alone."]


def test_two_people_rewording_at_once_lose_nothing(summarised):
    first = editing.reword_sentence(summarised, sleep_sentence(summarised), "One.")
    editing.reword_edit(summarised, first, "Two.")
    editing.reword_edit(summarised, first, "Three.")
    assert [text for text in shown(summarised) if text in ("One.", "Two.", "Three.")] == [
        "Two.",
        "Three.",
    ]


def test_wording_typed_on_a_page_that_has_since_been_regenerated_is_kept(signed_in, summarised):
    address = reverse("evidence", args=[summarised.client.pk, sleep_sentence(summarised).pk])
    regenerate(summarised)
    page = signed_in.post(address, {"text": "<b>Barely</b> sleeps."}, follow=True)
    assert "&lt;b&gt;Barely&lt;/b&gt; sleeps." in page.text
    assert "Written by Sam" in page.text


def test_undoing_an_edit_brings_the_sentence_back(signed_in, summarised):
    sentence = sleep_sentence(summarised)
    signed_in.post(reverse("evidence", args=[summarised.client.pk, sentence.pk]), {"strike": ""})
    assert sentence.text not in shown(summarised)
    signed_in.post(
        reverse("edit", args=[summarised.client.pk, Edit.objects.get().pk]), {"remove": ""}
    )
    assert sentence.text in shown(summarised)


def test_blank_wording_is_refused_rather_than_taken_for_a_strike(signed_in, summarised):
    address = reverse("evidence", args=[summarised.client.pk, sleep_sentence(summarised).pk])
    assert "required" in signed_in.post(address, {"text": " "}).text
    assert not Edit.objects.exists()


def test_an_edit_leaves_alone_another_sentence_with_the_same_evidence(summarised):
    sentence = sleep_sentence(summarised)
    other = sentence.summary.sentences.create(section="presenting", subject="Energy", text="Tired.")
    other.evidence.create(**sentence.evidence.values("post_id", "start", "end", "quote")[0])
    editing.reword_sentence(summarised, sentence, "")
    assert "Tired." in shown(summarised)
