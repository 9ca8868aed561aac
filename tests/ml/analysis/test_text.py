from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.analysis.language import is_english
from ml.analysis.sentences import LONGEST_SENTENCE, split_sentences
from ml.analysis.windows import WINDOW_TOKENS, neighbours

PIECES = st.sampled_from(
    ["word", " ", ". ", "?!", "\r\n", "👩‍👩‍👧", '"', "(", "é", "。", "and ", "x" * 200]
)


def sentences(text):
    return [span.of(text) for span in split_sentences(text)]


def test_informal_sentences_and_lines_are_split():
    assert sentences("so tired 😭. saw Dr. Rao today\nnew line") == [
        "so tired 😭.",
        "saw Dr. Rao today",
        "new line",
    ]


@given(st.text() | st.lists(PIECES).map("".join))
def test_sentences_are_ordered_short_and_lose_only_white_space(text):
    spans = split_sentences(text)
    assert all(0 < span.end - span.start <= LONGEST_SENTENCE for span in spans)
    assert all(one.end <= following.start for one, following in pairwise(spans))
    assert "".join("".join(sentences(text)).split()) == "".join(text.split())


@given(st.lists(st.integers(1, 200)))
def test_every_sentence_is_in_one_window(lengths):
    runs = [lengths[run] for run in neighbours(lengths)]
    assert [length for run in runs for length in run] == lengths
    assert all(len(run) == 1 or sum(run) <= WINDOW_TOKENS for run in runs)


@pytest.mark.parametrize(
    "text",
    [
        "kms",
        "bruh moment fr no cap",
        "😭😭😭",
        "tired af rn ngl",
        "Sertraline 50mg, day 3",
        "meh. pasta again. bed soon",
        "https://example.org/una/pagina/en/castellano",
        "",
    ],
)
def test_short_slang_is_english(text):
    assert is_english(text)


@pytest.mark.parametrize(
    "text",
    [
        "Heute war ich wieder den ganzen Tag müde.",
        "Je ne dors plus depuis des semaines.",
        "今日はとても疲れた",
        "Мне очень плохо",
    ],
)
def test_other_languages_are_recognised(text):
    assert not is_english(text)
