import re
from datetime import date, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from mhmonitor.accounts.models import Role
from ml.analysis.changes import Change, Direction
from ml.timeline import Span
from tests import cast
from timelines.course import moments
from timelines.models import Analysis, Corpus, Label
from timelines.presenters.heat_map import heat_map
from timelines.presenters.highlighting import runs, surroundings
from timelines.presenters.intervals import divide
from timelines.presenters.quotes import safety_quotes
from timelines.services import labels
from timelines.services.analysis import queue_outdated_analyses
from timelines.services.search import search


def address(name, record, *more):
    return reverse(name, args=[record.client.pk, *more])


def reanalyse():
    Analysis.objects.update(version="older")
    queue_outdated_analyses()
    cast.run_jobs("analysis")


def test_safety_statements_are_quoted_whatever_the_period(signed_in, analysed):
    page = signed_in.get(address("client", analysed), {"first": "2025-03-01"})
    assert cast.WISH_TO_DIE in page.text


def test_finding_no_statement_is_not_an_all_clear(signed_in, record):
    cast.upload(record, {"2025-01-01": "The bins go out on Tuesday."})
    cast.run_jobs("import")
    waiting = signed_in.get(address("client", record)).text
    assert "1 post not read yet" in waiting
    assert "None found" not in waiting
    cast.run_jobs("analysis")
    assert "None found in 1 post" in signed_in.get(address("client", record)).text


def test_the_latest_statement_stays_in_view_once_all_are_seen(signed_in, analysed):
    cast.upload(analysed, {"2025-03-20": "I am going to end my life, I want to die."})
    cast.run_jobs("import", "analysis")
    page = signed_in.get(address("client", analysed)).text
    signed_in.post(
        address("mark-seen", analysed),
        {"findings": re.search(r'"findings" value="(.*?)"', page)[1]},
    )
    reanalyse()
    statements, _ = safety_quotes(analysed)
    assert [quote.day for quote in statements.shown] == [date(2025, 3, 20)]
    assert statements.unseen == []
    assert "None unseen" in signed_in.get(reverse("caseload")).text


def test_a_dismissal_survives_reanalysis_and_can_be_undone(analysed):
    sleep = analysed.findings.filter(topic="sleep")
    finding = sleep.get()
    labels.dismiss_finding(analysed, finding.post, finding.span, "sleep")
    reanalyse()
    assert not sleep.exists()
    labels.restore_finding(analysed, finding.post, finding.span, "sleep")
    assert sleep.exists()


def test_a_study_label_never_changes_the_care_record(analysed):
    finding = analysed.findings.get(topic="sleep")
    labels.dismiss_finding(analysed, finding.post, finding.span, "sleep")
    Label.objects.update(origin="study")
    assert analysed.findings.filter(topic="sleep").exists()


def test_the_latest_ruling_on_a_change_holds(analysed):
    post = cast.post_with(analysed, "timetable")
    for change in (Change(escalation=True, direction=Direction.WORSE), Change()):
        labels.rule_on_change(analysed, post, change)
        assert moments(analysed)[0].change == change


def test_the_heat_map_tells_kinds_of_emptiness_apart(record):
    posts = {"2025-01-06": cast.SLEEPLESS, "2025-03-12": cast.POSTS["2025-03-12T12:00"]}
    cast.upload(record, posts, complete_until=date(2025, 3, 31))
    cast.run_jobs("import", "analysis")
    grid = heat_map(record, moments(record), date(2025, 1, 1), date(2025, 12, 31))
    blanks = [column.blank for column in grid.columns[:4]]
    assert blanks == ["nothing found", "no posts", "not analysed", "not imported"]
    [sleep] = [row for row in grid.groups[0].rows if row.topic == "sleep"]
    assert [cell.affirmed for cell in sleep.cells[:2]] == [1, 0]


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ({"about": "sleep"}, "lie awake"),
        ({"about": "not_english"}, "mercado"),
        ({"last": "2025-01-06"}, "bus"),
    ],
)
def test_posts_are_filtered(signed_in, analysed, query, words):
    [card] = signed_in.get(address("posts", analysed), query).context["cards"]
    assert words in card.post.text


@pytest.mark.parametrize(("words", "found"), [("insomnia", "lie awake"), ("MERCADO", "mercado")])
def test_search_finds_meanings_and_exact_words(analysed, words, found):
    post, span = search(analysed, analysed.posts, words)[0]
    assert found in span.of(post.text)


def test_markup_in_names_and_posts_stays_text(signed_in, clinician):
    markup = '<script>alert("{{ 7 }}")</script>'
    record = cast.consenting_client(clinician, name=markup, new_source=markup)
    cast.upload(record, {"2025-01-01": f"{cast.WISH_TO_DIE[:-1]} {markup}"})
    cast.run_jobs("import", "analysis", "summary")
    for name in ("client", "posts", "symptoms", "consent", "upload"):
        assert "<script>alert" not in signed_in.get(address(name, record)).text


@pytest.mark.parametrize(
    "query",
    [
        {"first": "0001-01-01"},
        {"first": "2025-02-01", "last": "2025-01-01"},
        {"last": "1800-01-01"},
        {"first": "2199-12-31"},
        {"page": "x", "about": "\x00", "source": "9"},
    ],
)
def test_odd_addresses_still_give_a_page(signed_in, analysed, query):
    for name in ("client", "posts", "symptoms"):
        assert signed_in.get(address(name, analysed), query).status_code == 200


def test_pages_take_no_more_queries_for_more_clients_and_posts(signed_in, clinician, analysed):
    pages = [reverse("caseload"), reverse("api-clients")]
    pages += [address(name, analysed) for name in ("client", "posts", "symptoms")]

    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert all(signed_in.get(page).status_code == 200 for page in pages)
        return len(captured)

    few = queries()
    for record in (analysed, cast.consenting_client(clinician)):
        cast.upload(record, {f"2025-02-{day}": cast.WISH_TO_DIE for day in range(10, 25)})
    cast.run_jobs("import", "analysis")
    assert queries() == few


def test_the_api_lists_only_the_callers_caseload(signed_in, clinician, record):
    cast.consenting_client(cast.person(Role.CLINICIAN), name="Another team's")
    subject = cast.consenting_client(clinician, name="A research subject").client
    subject.corpus = Corpus.objects.create(name="A corpus", data_agreement="Signed")
    subject.save()
    assert [row["name"] for row in signed_in.get("/api/v1/clients/").json()["results"]] == [
        "Wren Okafor"
    ]


@given(st.text(min_size=1, max_size=30), st.data())
def test_runs_keep_the_text_and_mark_exactly_the_spans(text, data):
    offsets = st.integers(0, len(text))
    spans = st.lists(st.builds(lambda a, b: Span(min(a, b), max(a, b)), offsets, offsets))
    marked, keys = data.draw(spans), data.draw(spans)
    found = runs(text, marked, keys)
    assert "".join(run.text for run in found) == text
    assert [run.marked for run in found for _ in run.text] == [
        any(span.start <= place < span.end for span in marked) for place in range(len(text))
    ]


@given(st.sampled_from(["word ", "x"]), st.integers(0, 1500), st.integers(1, 400))
def test_a_long_post_is_never_folded_through_its_evidence(word, start, length):
    shown = surroundings((word * 2000)[:2000], [Span(start, start + length)])
    assert 0 <= shown.start <= start < start + length <= shown.end <= 2000


@given(st.dates(date(1800, 1, 1), date(2100, 1, 1)), st.integers(0, 36000))
def test_intervals_cover_each_day_once(first, length):
    last = first + timedelta(length)
    intervals = divide(first, last, 16)
    assert (intervals[0].first, intervals[-1].last) == (first, last)
    assert sum((each.last - each.first).days + 1 for each in intervals) == length + 1
    assert len(intervals) <= 16
