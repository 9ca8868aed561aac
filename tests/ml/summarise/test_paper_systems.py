from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.gold import PhraseExample
from ml.runtime.language_model import Reply
from ml.summarise.paper import high_level
from ml.summarise.paper.alignment import align
from ml.summarise.paper.asking import ROOM_FOR_THE_REST, chunks
from ml.summarise.paper.key_phrases import verbatim, with_key_phrases
from ml.summarise.summary import Origin, RawSummary
from ml.summarise.systems import Summariser, Variant
from ml.timeline import Span, ignore_progress
from tests.ml.summarise.posts import analysed, post

SLEEPLESS = "I can't sleep at all, I lie awake every night"


@pytest.fixture
def asked(models, monkeypatch):
    """The prompts that reach the language model, which answers each with the same few words."""
    prompts = []

    def replies(some):
        assert len(some) == 1, "The yardstick makes one call at a time."
        prompts.extend(some)
        return [Reply("Lie awake | the ferry", complete=True)]

    monkeypatch.setattr(models.language_model, "replies", replies)
    return prompts


@given(st.text(), st.lists(st.text()))
def test_a_key_phrase_is_always_a_span_of_its_post(text, phrases):
    assert all(0 <= span.start < span.end <= len(text) for span in verbatim(text, phrases))


def test_words_from_the_examples_cannot_become_key_phrases(models, asked):
    example = PhraseExample("missed the ferry", [Span(7, 16)])
    given_already = replace(post(1, "Tired."), given_phrases=[Span(0, 5)])
    posts = [post(0, SLEEPLESS), given_already]
    found, kept = with_key_phrases(posts, [example], models.language_model, ignore_progress)
    assert [span.of(SLEEPLESS) for span in found.given_phrases] == ["lie awake"]
    assert kept == given_already
    [prompt] = asked
    assert [message.content for message in prompt.messages[1:3]] == [
        "missed the ferry",
        "the ferry",
    ]


@pytest.mark.parametrize(
    ("variant", "calls"),
    [
        (Variant("llama"), 2 + 1 + 17 + 3 + 1),
        (Variant("llama", key_phrases=False), 1 + 17 + 3 + 1),
        (Variant("llama", clinical_prompts=False), 2 + 1 + 1),
        (Variant("naive"), 1 + 1),
    ],
)
def test_each_system_takes_the_papers_steps(models, asked, variant, calls):
    raw = Summariser([post(0, SLEEPLESS), post(1, "Tired.")], [], models).raw(variant)
    assert len(asked) == calls
    assert bool(raw.timeline) == (variant.system != "naive")


def test_no_system_is_asked_about_nothing(models, asked):
    summariser = Summariser([post(0, "Hola a todos", mood=None)], [], models)
    assert summariser.raw(Variant("llama")) == summariser.raw(Variant("naive")) == RawSummary("")
    assert high_level.by_clinical_topics("", models.language_model, ignore_progress) == ""
    assert not asked


def test_a_text_too_long_for_the_context_is_divided_and_none_of_it_lost(models):
    model, sentences = models.language_model, [f"Night {n} was long." for n in range(3000)]
    parts = chunks(model, [" ".join(sentences)])
    assert all(
        model.count_tokens(part) <= model.context_tokens - ROOM_FOR_THE_REST for part in parts
    )
    assert "\n".join(parts).splitlines() == sentences


def test_only_sentences_with_evidence_reach_a_clinician(models, monkeypatch):
    monkeypatch.setattr("ml.summarise.checking.SUPPORTED", 0.5)  # for the tests' small checker
    posts = analysed(
        models, f"{SLEEPLESS}\nThe boiler ticks.", "I would never say that I love my job."
    )
    raw = RawSummary(
        "The client cannot sleep. The client takes lithium. The client has thoughts of suicide.",
        f"{SLEEPLESS}. I love my job. I lie awake with Ingrid.",
    )
    summary = align("thvae", raw, posts, models)
    [sentence] = summary.sections["presenting"]
    assert (sentence.text, sentence.evidence[0].post) == ("The client cannot sleep.", posts[0])
    assert [(s.origin, s.text) for s in summary.timeline] == [(Origin.QUOTED, SLEEPLESS)]
    assert (summary.withheld, summary.raw) == (4, raw)
    assert summary.notes[0].startswith("4 of 6 sentences withheld")
