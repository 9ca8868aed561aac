from datetime import date

from django.db.models.functions import Now

from mhmonitor.jobs import runner
from mhmonitor.jobs.models import Job
from summaries.models import Evidence, Summary
from summaries.scope import Scope
from summaries.services.writing import latest_summary
from tests import cast
from timelines.services import labels
from timelines.services.consent import record_consent, withdraw_consent


def test_an_import_ends_in_a_summary_whose_every_sentence_quotes_the_posts(analysed):
    cast.run_jobs("summary")
    summary = latest_summary(analysed, Scope())
    assert summary.posts.count() == len(cast.POSTS)
    assert not summary.sentences.filter(evidence=None).exists()
    assert {"presenting", "intrapersonal", "strengths", "timeline"} <= {
        sentence.section for sentence in summary.sentences.all()
    }
    assert all(link.quote == link.span.of(link.post.text) for link in Evidence.objects.all())
    assert "Not in English, and so not summarised: 1 post." in summary.notes


def test_a_period_is_summarised_from_its_own_posts(signed_in, analysed):
    cast.upload(analysed, {"2024-12-01T09:00": "The pond has frozen."})
    cast.run_jobs("import", "analysis")
    Job.objects.all().delete()
    page = analysed.client.get_absolute_url()
    signed_in.post(f"{page}summarise/?first=2025-01-01")
    cast.run_jobs("summary")
    assert min(post.day for post in Summary.objects.get().posts.all()) == date(2025, 1, 6)
    assert signed_in.get(page, {"first": "2025-01-01"}).context["brief"].summary
    assert not signed_in.get(page).context["brief"].summary


def test_a_dismissed_finding_outdates_the_summary_and_leaves_the_next(signed_in, analysed):
    cast.run_jobs("summary")
    page = analysed.client.get_absolute_url()
    assert "have changed since" not in signed_in.get(page).text
    finding = analysed.findings.get(topic="sleep")
    labels.dismiss_finding(analysed, finding.post, finding.span, "sleep")
    assert "have changed since" in signed_in.get(page).text
    signed_in.post(f"{page}summarise/")
    cast.run_jobs("summary")
    first_layer = latest_summary(analysed, Scope()).sentences.exclude(section="timeline")
    assert not first_layer.filter(subject="Sleep")


def test_importing_the_same_file_again_writes_no_new_summary(analysed):
    cast.run_jobs("summary")
    cast.upload(analysed, cast.POSTS)
    cast.run_jobs("import", "analysis", "summary")
    assert Summary.objects.count() == 1


def test_narrower_consent_hides_the_summary_and_another_is_written(analysed):
    cast.upload(analysed, {"2025-03-20T09:00": "The pond has thawed."})
    cast.run_jobs("import", "analysis", "summary")
    wider = analysed.client.consents.get()
    terms = {"purposes": ["care"], "granted_on": date(2025, 1, 1), "posts_from": date(2025, 1, 7)}
    record_consent(analysed, sources=list(analysed.sources), **terms)
    withdraw_consent(analysed, wider)  # The one post that leaves is cited by no sentence.
    assert latest_summary(analysed, Scope()) is None
    cast.run_jobs("analysis", "summary")
    assert latest_summary(analysed, Scope()).posts.count() == len(cast.POSTS)


def test_nothing_is_stored_if_consent_ends_during_the_writing(analysed, monkeypatch):
    def withdraw_at_each_report(job):
        return lambda done, total: analysed.client.consents.update(withdrawn_at=Now())

    monkeypatch.setattr(runner, "_reporter", withdraw_at_each_report)
    cast.run_jobs("summary")
    assert not Summary.objects.exists()
    assert "Consent changed" in Job.objects.get(kind="summary").error


def test_a_later_summary_reuses_the_sentences_whose_evidence_is_the_same(
    analysed, models, monkeypatch
):
    cast.run_jobs("summary")
    asked, replies = [], models.language_model.replies

    def watched(prompts, adapter):
        asked.extend(prompt.messages[-1].content for prompt in prompts)
        return replies(prompts, adapter)

    monkeypatch.setattr(models.language_model, "replies", watched)
    cast.upload(analysed, {"2025-01-25T09:00": "I drink a bottle of vodka every night in secret."})
    cast.run_jobs("import", "analysis", "summary")
    assert any("vodka" in prompt for prompt in asked)
    assert not any("lie awake" in prompt for prompt in asked)
