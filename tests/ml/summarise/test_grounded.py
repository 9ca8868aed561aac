from dataclasses import replace

import pytest

from ml.analysis.changes import Direction
from ml.analysis.topics import Status
from ml.runtime.language_model import LanguageModelChoice, Reply
from ml.summarise.grounded import MOST_WORDS, summarise
from ml.summarise.summary import Evidence, Origin
from ml.temporal.events import Event
from ml.timeline import Span
from tests.ml.summarise.posts import analysed, post

SLEEPLESS = "I can't sleep at all, I lie awake every night."
AGAIN = "I cannot sleep at all again, and I lie awake all night long."


@pytest.fixture
def no_language_model(models):
    """Any attempt to load this one fails."""
    return replace(models, language_model_choice=LanguageModelChoice("absent.gguf"))


@pytest.fixture
def answering(models, monkeypatch):
    """Decides what the language model says, to test what is then done with it."""

    # The small, untuned checker of the tests is less sure of a true clause than the shipped one.
    monkeypatch.setattr("ml.summarise.checking.SUPPORTED", 0.5)

    def script(*answers, complete=True):
        replies = iter(Reply(answer, complete) for answer in answers)
        monkeypatch.setattr(
            models.language_model, "replies", lambda prompts, _: [next(replies) for _ in prompts]
        )
        return models

    return script


def first_layer(summary):
    return [(s.subject, s.origin, s.text) for section in summary.sections.values() for s in section]


@pytest.mark.parametrize(
    ("posts", "note"),
    [
        ([], "no posts in this period"),
        ([post(0, "The bins go out on Tuesday.", mood=0)], "Nothing to summarise was found in 1"),
        ([post(0, "Hola a todos", mood=None)], "Not in English"),
    ],
)
def test_without_evidence_the_language_model_is_never_reached(no_language_model, posts, note):
    summary = summarise(posts, [], no_language_model)
    assert note in summary.notes[0]
    assert not first_layer(summary)


def test_a_statement_about_suicide_is_quoted_and_never_reworded(no_language_model):
    summary = summarise([post(0, "I want to die.", "suicidal_thoughts")], [], no_language_model)
    assert first_layer(summary) == [("Suicidal thoughts", Origin.QUOTED, "I want to die.")]
    assert not summary.notes


@pytest.mark.parametrize(("denial_day", "shown"), [(0, False), (2, True)])
def test_a_denial_is_shown_only_if_nothing_worrying_followed(no_language_model, denial_day, shown):
    denial = post(denial_day, "I am not suicidal.", "suicidal_thoughts", Status.DENIED)
    posts = sorted([denial, post(1, "I want to die.", "suicidal_thoughts")], key=lambda p: p.day)
    subjects = [subject for subject, *_ in first_layer(summarise(posts, [], no_language_model))]
    assert any("denied" in subject for subject in subjects) == shown


def test_a_denial_is_not_shown_after_an_attempt(no_language_model):
    posts = [
        post(0, "I am not suicidal.", "suicidal_thoughts", Status.DENIED),
        post(4, "I overdosed.", mood=0),
    ]
    attempt = Event("suicide_attempt", None, None, (("4", Span(0, 12)),))
    summary = summarise(posts, [attempt], no_language_model)
    assert ("Suicide attempt", Origin.QUOTED, "I overdosed.") in first_layer(summary)
    assert "suicidal" not in summary.raw.high_level


def test_a_grave_heading_needs_more_than_the_language_models_word(answering):
    models = answering("Could not sleep | voices")
    [(subject, *_)] = first_layer(summarise(analysed(models, SLEEPLESS), [], models))
    assert subject == "Sleep"


def test_posts_that_are_not_the_latest_claim_no_last_mention(answering):
    models = answering("Could not sleep | sleep")
    posts = analysed(models, SLEEPLESS, "Bins on Tuesday.")
    [sentence] = summarise(posts, [], models, latest=False).sections["presenting"]
    assert sentence.recurrence == "In 1 of 2 posts."


def test_posts_on_one_theme_are_joined_and_their_last_mention_is_given(answering):
    models = answering(*["Could not sleep | sleep"] * 2)
    posts = [post(0, SLEEPLESS, "sleep"), post(20, "I can't sleep again.", "sleep")]
    posts.append(post(21, "Bins on Tuesday.", mood=0))
    [sentence] = summarise(posts, [], models).sections["presenting"]
    assert sentence.text == "Could not sleep; later could not sleep."
    assert (sentence.origin, len(sentence.evidence)) == (Origin.GENERATED, 2)
    assert sentence.recurrence == "In 2 of 3 posts. Last mentioned 21 Jan 2025; 1 post since."


@pytest.mark.parametrize(
    "answer",
    [
        "Could not sleep, having lost 3 jobs | sleep",
        "Slept soundly every night | sleep",
        "",
        "none",
    ],
)
def test_a_clause_that_fails_gives_way_to_the_quote(answering, answer):
    models = answering(answer)
    summary = summarise(analysed(models, SLEEPLESS), [], models)
    assert first_layer(summary) == [("Sleep", Origin.QUOTED, SLEEPLESS)]


def test_a_quote_takes_the_place_of_a_failed_clause_within_a_sentence(answering):
    models = answering("Could not sleep | sleep", "Slept soundly | sleep")
    posts = [post(day, text, "sleep", mood=-0.9) for day, text in enumerate([SLEEPLESS, AGAIN])]
    [(_, origin, text)] = first_layer(summarise(posts, [], models))
    assert origin is Origin.GENERATED
    assert "could not sleep" in text.lower()
    assert any(f"rote “{words.removesuffix('.')}”" in text for words in (SLEEPLESS, AGAIN))


def test_a_sentence_that_was_cut_off_is_not_shown(answering):
    models = answering("Could not sleep at", complete=False)
    [(_, origin, _)] = first_layer(summarise(analysed(models, SLEEPLESS), [], models))
    assert origin is Origin.QUOTED


def test_earlier_drafts_spare_the_model(answering, monkeypatch):
    models = answering("Could not sleep | sleep")  # A second call would find no answer left.
    posts = analysed(models, SLEEPLESS)
    first = summarise(posts, [], models)
    assert summarise(posts, [], models, earlier=first.drafts).sections == first.sections


def test_the_first_layer_keeps_to_its_length_and_names_what_it_left_out(models, monkeypatch):
    assert MOST_WORDS <= 400
    monkeypatch.setattr("ml.summarise.grounded.MOST_WORDS", 0)
    summary = summarise(analysed(models, SLEEPLESS), [], models)
    assert not first_layer(summary)
    assert summary.notes == ["Also found, but not summarised: sleep."]


def test_changes_are_dated_and_divide_the_second_layer(models):
    posts = [post(day, "Another night without any sleep.", "sleep") for day in range(3)]
    posts += [post(9, "What a day!", mood=0.9, switch=True, direction=Direction.BETTER)]
    summary = summarise(posts, [], models)
    assert summary.sections["change"][0].text == "Mood lifted suddenly on 10 Jan 2025."
    assert [sentence.when for sentence in summary.timeline] == ["1 to 3 Jan 2025", "10 Jan 2025"]


def test_evidence_cannot_point_outside_its_post():
    with pytest.raises(ValueError, match="within its post"):
        Evidence(post(0, "short"), Span(2, 9))
