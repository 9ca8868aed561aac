from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from ml.analysis.changes import Change, Direction
from ml.analysis.results import Finding
from ml.analysis.topics import Status
from ml.summarise.checking import is_about, is_supported, keeps_to_its_source
from ml.summarise.grounded import summarise
from ml.summarise.selection import MOST_EXCERPTS, choose, excerpt, find_mentions
from ml.summarise.summary import AnalysedPost, Evidence, Origin
from ml.timeline import Span


def post(day, text, topic=None, status=Status.PRESENT, mood=-0.5, **change):
    findings = [Finding(Span(0, len(text)), topic, status, 0.9)] if topic else []
    at = datetime(2025, 1, 1, tzinfo=UTC) + timedelta(day)
    return AnalysedPost(str(day), at, text, mood, findings, Change(**change))


@pytest.fixture
def no_language_model(models):
    """Any attempt to load this one fails."""
    return replace(models, language_model_name="absent.gguf", nli_model_name="")


@pytest.mark.parametrize(
    ("posts", "note"),
    [
        ([], "no posts in this period"),
        (
            [post(0, "The bins go out on Tuesday.", mood=0)],
            "Nothing to summarise was found in 1 post",
        ),
        ([post(0, "My aunt can't sleep.", "sleep", Status.OTHER)], "Nothing to summarise"),
        ([post(0, "I sleep well.", "sleep", Status.DENIED)], "Nothing to summarise"),
        ([post(0, "Hola a todos", mood=None)], "Not in English"),
    ],
)
def test_without_evidence_the_language_model_is_never_reached(no_language_model, posts, note):
    summary = summarise(posts, [], no_language_model)
    assert note in summary.notes[0]
    assert not any(summary.sections.values())


def test_a_period_with_only_a_safety_statement_is_not_called_uneventful(no_language_model):
    summary = summarise([post(0, "I want to die.", "suicidal_thoughts")], [], no_language_model)
    assert not any("Nothing to summarise" in note for note in summary.notes)


def test_a_sentence_that_fails_its_check_gives_way_to_the_quote(models, monkeypatch):
    monkeypatch.setattr("ml.summarise.checking.SUPPORTED", 2)
    summary = summarise([post(0, "Awake until five again.", "sleep")], [], models)
    [sentence] = summary.sections["presenting"]
    assert (sentence.origin, sentence.text) == (Origin.QUOTED, "Awake until five again.")
    assert summary.raw["high_level"].startswith("The client")


def test_what_does_not_fit_is_named_in_a_note(models, monkeypatch):
    monkeypatch.setattr("ml.summarise.selection.MOST_EXCERPTS", 0)
    summary = summarise([post(0, "Awake until five again.", "sleep")], [], models)
    assert summary.notes == ["Also found, but not summarised: sleep."]


def test_the_check_tells_a_restatement_from_an_invention(models):
    quote = "I haven't slept properly for weeks."
    claims = ["The client had not slept properly for weeks.", "The client lost their job."]
    assert [is_supported(quote, claim, models.nli) for claim in claims] == [True, False]


def test_a_true_sentence_that_misses_the_point_is_noticed(models):
    claims = ["The client lay awake all night.", "The client walked to the station.", ""]
    assert [is_about(claim, ["sleep"], models.reader) for claim in claims] == [True, False, False]


def test_the_check_notices_who_did_what(models):
    quote = "She took the dog and drove to her mother's. I sat on the stairs all night."
    assert not is_supported(quote, "The client took the dog and drove away.", models.nli)


@pytest.mark.parametrize(
    "claim",
    [
        'The client said "I feel low".',
        "The client said I feel low.",
        "The client had depression.",
        "The client felt low for 3 weeks.",
        "The client felt low in her flat.",
    ],
)
def test_a_claim_may_not_pose_as_a_quote_or_add_a_diagnosis_number_or_gender(claim):
    assert not keeps_to_its_source("Feeling low in the flat for weeks.", claim)


def test_a_statement_about_suicide_is_never_handed_to_the_model():
    text = "I can't sleep. I want to die. The tap drips."
    sleep = Finding(Span(0, 14), "sleep", Status.PRESENT, 0.9)
    wish = Finding(Span(15, 29), "suicidal_thoughts", Status.PRESENT, 0.9)
    assert (
        excerpt(replace(post(0, text), findings=[sleep, wish]), sleep.span).quote
        == "I can't sleep."
    )


def test_a_fact_in_the_same_sentence_as_a_safety_statement_is_quoted(no_language_model):
    drinking = post(0, "Not suicidal, just drinking every night.", "substances")
    denial = replace(drinking.findings[0], topic="suicidal_thoughts", status=Status.DENIED)
    summary = summarise(
        [replace(drinking, findings=[*drinking.findings, denial])], [], no_language_model
    )
    assert [sentence.origin for sentence in summary.sections["presenting"]] == [Origin.QUOTED]


def test_a_doubtful_finding_still_counts_as_the_last_mention(no_language_model):
    posts = [post(day, "Awake, maybe.", "sleep", Status.UNCLEAR) for day in range(3)]
    summary = summarise(posts, [], no_language_model)
    assert "Last mentioned 3 Jan 2025; 0 posts since" in summary.sections["change"][0].text


def test_one_mention_that_matters_is_kept_among_hundreds():
    posts = [post(day, "Another night without any sleep.", "sleep") for day in range(300)]
    chosen = choose(find_mentions([*posts, post(300, "I drink in secret now.", "substances")]))
    assert len(chosen) <= MOST_EXCERPTS
    assert "300" in [mention.post.id for mention in chosen]


def test_silence_is_counted_and_changes_divide_the_second_layer(models):
    posts = [post(day, "Another night without any sleep.", "sleep") for day in range(3)]
    posts += [post(9, "What a day!", mood=0.9, switch=True, direction=Direction.BETTER)]
    summary = summarise(posts, [], models)
    assert [sentence.text for sentence in summary.sections["change"]] == [
        "Mood lifted suddenly.",
        "Sleep came up in 3 posts. Last mentioned 3 Jan 2025; 1 post since.",
    ]
    assert [sentence.when for sentence in summary.timeline] == ["1 to 3 Jan 2025", "10 Jan 2025"]


def test_evidence_cannot_point_outside_its_post():
    with pytest.raises(ValueError, match="within its post"):
        Evidence(post(0, "short"), Span(2, 9))
