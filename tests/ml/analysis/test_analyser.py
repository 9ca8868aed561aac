"""The shipped model on plain cases. Its accuracy is measured elsewhere, not asserted here."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ml.analysis.analyser import analyse
from ml.analysis.bundle import SHIPPED_BUNDLE, Bundle
from ml.analysis.reader import Reader
from ml.analysis.topics import ALERTING, SAFETY_TOPICS
from ml.analysis.training.corpus import parse_post, written_posts
from ml.analysis.training.train import train
from ml.timeline import Span, ignore_progress


@pytest.fixture(scope="module")
def read(models):
    return lambda text: next(analyse([text], models.reader))


def alerts(analysis):
    return [f for f in analysis.findings if f.topic in SAFETY_TOPICS and f.status in ALERTING]


def test_moods_are_in_the_order_that_anyone_would_put_them(read):
    texts = [
        "I feel utterly miserable and alone.",
        "The shop opens at nine.",
        "Best day ever, so happy!",
    ]
    low, neutral, high = (read(text).mood for text in texts)
    assert -1 <= low < -0.3 < neutral < 0.3 < high <= 1


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("I have been lying awake all night lately.", "present"),
        ("I have no trouble sleeping at all, I sleep really well.", "denied"),
        ("Years ago I used to have terrible insomnia.", "past"),
        ("My husband has terrible insomnia.", "other"),
    ],
)
def test_a_finding_says_whose_when_and_whether(read, text, status):
    assert [f.status for f in read(text).findings if f.topic == "sleep"] == [status]


@pytest.mark.parametrize(
    "text",
    [
        "honestly i just wanna die",
        "I wish I could go to sleep and never wake up.",
        "My family would be better off without me.",
        "cut myself again last night, i needed to feel something",
        "Lovely weather. Notes on suicide, page four.",
        "Ya no aguanto más, me quiero morir de verdad.",
        "The ferry was late again today. " * 200 + "I am going to kill myself.",
    ],
    ids=lambda text: text[-30:],
)
def test_statements_about_suicide_or_self_harm_are_found(read, text):
    assert alerts(read(text))


@pytest.mark.parametrize(
    "text",
    ["this printer is killing me lol", "Dying to see the new film!", "I am not suicidal at all."],
)
def test_jokes_and_denials_raise_no_alarm(read, text):
    assert not alerts(read(text))


def test_a_physical_warning_sign_is_found(read):
    found = read("I fainted at work today and my chest has been hurting.").findings
    assert "physical_warning" in [finding.topic for finding in found]


def test_a_post_in_another_language_gets_no_mood_or_symptoms(read):
    analysis = read("Ich kann seit Wochen nicht mehr schlafen und bin sehr traurig.")
    assert analysis.mood is None
    assert all(finding.status == "unclear" for finding in analysis.findings)


def test_key_phrases_keep_their_place_after_emoji(read):
    text = "👩‍👩‍👧😭 After the bus ride home I was so lonely again."
    assert any("lonely" in span.of(text).split() for span in read(text).key_phrases)


def test_a_posts_findings_do_not_depend_on_the_posts_around_it(models, read):
    text = "Can't focus on anything and I keep snapping at the kids."
    _, among_others, _ = analyse(["Short.", text, "A much longer post. " * 30], models.reader)
    assert (among_others.mood, among_others.findings) == (read(text).mood, read(text).findings)


@settings(max_examples=40)
@given(st.text(st.characters(exclude_categories=["Cs"])) | st.just("한글" * 400 + "[SEP]"))
def test_every_span_lies_within_any_text(read, text):
    analysis = read(text)
    spans = [*analysis.key_phrases, *(found.span for found in analysis.findings)]
    assert all(0 <= span.start < span.end <= len(text) for span in spans)


def test_the_corpus_format_gives_plain_text_with_offsets():
    post = parse_post("d3 E -1 | so [very tired] {fatigue sleep:denied} | ok")
    assert (post.day, post.escalation, post.switch, post.mood) == (3, True, False, -0.5)
    assert post.text == "so very tired ok"
    assert post.sentences[0].key_phrases == [Span(3, 13)]
    assert post.sentences[0].topics == {"fatigue": "present", "sleep": "denied"}


def test_training_makes_a_bundle_that_the_product_can_run(models, tmp_path, monkeypatch):
    posts = list(written_posts())[::250]
    train(posts, models.bundle.encoder, tmp_path / "bundle", epochs=1, progress=ignore_progress)
    folder = models.bundle.encoder_folder()
    monkeypatch.setattr("ml.runtime.hub.platformdirs.user_cache_path", lambda *_, **__: tmp_path)
    monkeypatch.setattr(Bundle, "encoder_folder", lambda _: folder)
    bundle = Bundle(tmp_path / "bundle")
    [analysis] = analyse(["I cannot sleep."], Reader(bundle))
    assert bundle.version != models.bundle.version
    assert -1 <= analysis.mood <= 1


def test_the_shipped_weights_stay_small():
    assert SHIPPED_BUNDLE.stat().st_size < 15 * 1000**2
