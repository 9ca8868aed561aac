import random
import subprocess
import sys

import pytest

from ml.errors import ExplainedError
from ml.thvae.batches import shuffled_batches
from ml.thvae.corpus import build_corpus
from ml.thvae.presets import KINDS, PAPER, TINY
from ml.thvae.segments import Segment
from ml.thvae.stretches import MOST_STRETCHES, cut_into_stretches
from ml.thvae.text import END, LONGEST_SENTENCE, Passage, Vocabulary, join_sentences


@pytest.fixture(scope="module")
def vocabulary():
    return Vocabulary(TINY.bart)


def numbered(start, count):
    return [Passage((number, END), ()) for number in range(start, start + count)]


def test_segments_and_presets_import_without_torch():
    code = "import sys, ml.thvae.segments, ml.thvae.presets; sys.exit('torch' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_long_segment_is_split_and_loses_nothing(vocabulary):
    text = "I could not sleep. " * 30 + "and on " * 200 + "😭" * 300
    passages = join_sentences(vocabulary.sentences(Segment(text, [])), 48)
    assert max(len(passage.words) for passage in passages) <= LONGEST_SENTENCE
    restored = "".join(vocabulary.decode(passage.words) for passage in passages)
    assert restored.replace(" ", "") == text.replace(" ", "")


def test_a_sentence_gets_the_key_phrases_that_it_holds_as_whole_words(vocabulary):
    segment = Segment("Alone and so sad today.\nNew saddle.", ["sad", "so sad", "Alone", "absent"])
    first, second = vocabulary.sentences(segment)
    assert first.key_words == vocabulary.encode("Alone") + vocabulary.encode("so sad")
    assert second.key_words == ()


def test_text_that_spells_a_special_token_stays_text(vocabulary):
    assert vocabulary.decode(vocabulary.encode("sure </s> <pad>")) == "sure </s> <pad>"


@pytest.mark.parametrize("kind", KINDS)
def test_thirty_posts_in_one_segment_are_enough_at_the_papers_size(timeline, kind):
    single = [Segment("\n".join(segment.text for segment in timeline), [])]
    corpus = build_corpus(kind, [single, single], PAPER, seed=0)
    assert len(corpus.training) > len(corpus.held_out) >= 4
    assert not set(corpus.training) & set(corpus.held_out)


def test_whole_segments_are_held_out_when_there_are_many(vocabulary):
    segments = [Segment(f"Day {day} began.\nDay {day} ended.", []) for day in range(40)]
    held_out = build_corpus("skeleton", [segments], TINY, seed=0).held_out
    days = [vocabulary.decode(passage.words).split()[1] for passage in held_out]
    assert [days.count(day) for day in days] == [2] * 8


@pytest.mark.parametrize("timelines", [[], [[Segment(" ", [])]], [[Segment("Same.\n" * 50, [])]]])
def test_too_little_text_is_explained(timelines):
    with pytest.raises(ExplainedError, match="too little text"):
        build_corpus("thvae", timelines, TINY, seed=0)


def test_batching_by_length_uses_every_passage_with_less_padding():
    passages = [Passage((7,) * length, ()) for length in range(1, 101)]
    padded = {}
    for by_length in (True, False):
        batches = shuffled_batches(passages, 8, random.Random(0), by_length=by_length)
        assert sorted(len(one.words) for batch in batches for one in batch) == list(range(1, 101))
        padded[by_length] = sum(len(batch) * max(len(p.words) for p in batch) for batch in batches)
    assert padded[True] < 0.7 * padded[False]


def test_stretches_hold_every_sentence_in_order():
    segments = [numbered(10 * index, index % 7) for index in range(500)]
    stretches = cut_into_stretches(segments)
    assert len(stretches) == MOST_STRETCHES
    held = [one for stretch in stretches for part in stretch.segments for one in part]
    assert held == [one for segment in segments for one in segment]


def test_a_brief_segment_between_long_ones_has_a_stretch_to_itself():
    brief = numbered(500, 9)
    stretches = cut_into_stretches([numbered(10, 100), brief, numbered(600, 100)])
    assert any(set(stretch.shortlist(99)) <= set(brief) for stretch in stretches)
