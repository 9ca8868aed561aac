import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.errors import ExplainedError
from ml.metrics.bertscore import mhic_sem
from ml.metrics.cases import Case
from ml.metrics.evidence import agreed_evidence
from ml.timeline import Span

POSTS = ["I feel so alone at school, and I hate exams", "Nobody talks to me. I HATE  exams"]


def marked(*quotes):
    highlights = {}
    for quote in quotes:
        place = next(place for place, post in enumerate(POSTS) if quote in post)
        start = POSTS[place].index(quote)
        highlights.setdefault(place, []).append(Span(start, start + len(quote)))
    return highlights


def unrelated():
    """An embedding in which a text resembles only itself."""
    axes = {}
    return lambda texts: np.eye(64)[[axes.setdefault(text, len(axes)) for text in texts]]


def by_letters(texts):
    counts = np.array([[text.lower().count(c) + 0.01 for c in "aeiost"] for text in texts])
    return counts / np.linalg.norm(counts, axis=1, keepdims=True)


def test_what_any_two_annotators_share_is_evidence():
    annotators = [marked("feel so alone"), marked("alone at school"), marked("hate exams")]
    assert agreed_evidence(Case(POSTS, highlights=annotators), unrelated()) == ["alone"]


@pytest.mark.parametrize(("cosine", "expected"), [(0.6, ["so alone"]), (0.59, [])])
def test_the_shorter_of_two_similar_highlights_is_evidence(cosine, expected):
    vectors = {"so alone": [1, 0], "Nobody talks to me": [cosine, (1 - cosine**2) ** 0.5]}
    case = Case(POSTS, highlights=[marked("Nobody talks to me"), marked("so alone")])
    assert agreed_evidence(case, lambda texts: np.array([vectors[t] for t in texts])) == expected


def test_an_annotator_does_not_agree_with_themselves():
    case = Case(POSTS, highlights=[marked("so alone", "alone at"), marked("exams")])
    assert agreed_evidence(case, unrelated()) == []


def test_shared_punctuation_is_not_evidence():
    case = Case(POSTS, highlights=[marked("school, "), marked(", and")])
    assert agreed_evidence(case, unrelated()) == []


def test_a_sole_annotators_highlights_count_once_each():
    case = Case(POSTS, highlights=[marked("I hate exams", "I HATE  exams", "alone"), {}])
    assert agreed_evidence(case, unrelated()) == ["I hate exams", "alone"]


@pytest.mark.parametrize(
    "highlights",
    [{2: [Span(0, 1)]}, {-1: [Span(0, 1)]}, {0: [Span(3, 3)]}, {0: [Span(0, 99)]}],
)
def test_a_highlight_outside_the_posts_is_refused(highlights):
    with pytest.raises(ExplainedError, match="highlight"):
        Case(POSTS, highlights=[highlights])


spans = st.builds(lambda at, size: Span(at, at + size), st.integers(0, 20), st.integers(1, 12))
annotators = st.dictionaries(st.integers(0, 1), st.lists(spans, max_size=3))


@given(st.lists(annotators, max_size=3), st.data())
def test_evidence_is_highlighted_distinct_and_the_same_in_any_order(highlights, data):
    evidence = agreed_evidence(Case(POSTS, highlights=highlights), by_letters)
    quotes = [s.of(POSTS[n]) for marks in highlights for n, found in marks.items() for s in found]
    assert all(any(text in quote for quote in quotes) for text in evidence)
    assert len({text.lower() for text in evidence}) == len(evidence)
    shuffled = data.draw(st.permutations(highlights))
    assert agreed_evidence(Case(POSTS, highlights=shuffled), by_letters) == evidence


@given(annotators)
def test_annotators_who_agree_fully_lose_no_highlight(highlights):
    alone = agreed_evidence(Case(POSTS, highlights=[highlights]), unrelated())
    together = agreed_evidence(Case(POSTS, highlights=[highlights] * 2), unrelated())
    assert {text.lower() for text in alone} <= {text.lower() for text in together}


def test_mhic_averages_the_recall_of_each_piece_of_evidence_by_its_best_sentence():
    words = {"a": [1, 0, 0], "b": [0, 1, 0], "c": [0.6, 0.8, 0], "d": [0, 0, 1]}

    def token_vectors(texts):
        return [np.array([words[word] for word in text.split()]) for text in texts]

    # "a b" is recalled (1 + 0) / 2 by "a d" and (0.6 + 0.8) / 2 by "c". "d" is recalled 1 and 0.
    assert mhic_sem(token_vectors, ["a b", "d"], ["a d", "c"]) == pytest.approx((0.7 + 1) / 2)
    assert mhic_sem(token_vectors, [], ["c"]) is None
