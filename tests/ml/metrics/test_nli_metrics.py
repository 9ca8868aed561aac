"""The arithmetic of the NLI metrics, with a model whose answers are written down."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.metrics import consistency
from ml.metrics.chunking import chunks
from ml.metrics.judge import Judge


def count_words(text):
    return len(text.split())


class Answers:
    """Entailment and contradiction for each pair. Any other pair is an error."""

    def __init__(self, answers):
        self.answers, self.asked = answers, []
        self.judge = Judge(self.probabilities, count_words, 512)

    def probabilities(self, pairs):
        self.asked += pairs
        return np.array([(yes, 1 - yes - no, no) for yes, no in map(self.answers.get, pairs)])


def test_fc_timeline_averages_each_sentences_best_chunk():
    first, second = "ab " * 39 + "ab", "cd " * 20 + "cd"  # 61 words together
    model = Answers(
        {
            (first, "I cried."): (0.9, 0),
            (second, "I cried."): (0.7, 0),
            (first, "I ran."): (0.1, 0.8),
            (second, "I ran."): (0.3, 0),
        }
    )
    score = consistency.fc_timeline(model.judge, [first, second], "I cried. I ran.")
    assert score == pytest.approx((0.9 + 0.3) / 2)


def test_posts_share_a_chunk_up_to_sixty_tokens():
    posts = ["ab " * 39 + "ab", "cd " * 19 + "cd", "ef"]
    assert Answers({}).judge.chunks(posts) == [f"{posts[0]} {posts[1]}", "ef"]


def test_fc_expert_weighs_each_gold_summary_alike():
    model = Answers(
        {
            ("Low mood.", "Sad."): (0, 0.1),
            ("Low mood.", "Rested."): (0, 0.2),
            ("Poor sleep.", "Sad."): (0, 0.0),
            ("Poor sleep.", "Rested."): (0, 0.9),
            ("Cheerful.", "Sad."): (0, 0.8),
            ("Cheerful.", "Rested."): (0, 0.2),
        }
    )
    gold = ["Low mood. Poor sleep.", "Cheerful.", " "]
    assert consistency.fc_expert(model.judge, gold, "Sad. Rested.") == pytest.approx(0.6)


def test_evidence_is_the_prefixed_premise_of_the_high_level_summary():
    model = Answers(
        {
            ("The individual wrote: I cried.", "They are well."): (0, 0.7),
            ("The individual wrote: I ran.", "They are well."): (0.5, 0.1),
        }
    )
    score = consistency.evidence_appropriateness(model.judge, "I cried. I ran.", "They are well.")
    assert score == pytest.approx(0.6)


def test_intra_nli_judges_both_directions_and_no_sentence_against_itself():
    model = Answers({("Sad.", "Glad."): (0, 0.9), ("Glad.", "Sad."): (0, 0.5)})
    assert consistency.intra_nli(model.judge, "Sad. Glad.\n...") == pytest.approx(0.3)


def test_saying_little_keeps_consistency_and_loses_recall():
    gold = ["Low mood. Poor sleep."]
    model = Answers(
        {
            ("Sad.", "Low mood."): (0.9, 0),
            ("Sad.", "Poor sleep."): (0.1, 0),
            ("Low mood.", "Sad."): (0.8, 0),
            ("Poor sleep.", "Sad."): (0, 0),
        }
    )
    assert consistency.fc_expert(model.judge, gold, "Sad.") == 1
    assert consistency.gold_recall(model.judge, gold, "Sad.") == pytest.approx(0.5)


def test_nothing_to_compare_gives_no_score():
    judge = Answers({}).judge
    assert consistency.intra_nli(judge, "One sentence.") is None
    assert consistency.fc_timeline(judge, [" "], "I ran.") is None
    assert consistency.fc_expert(judge, [], "Sad.") is None
    assert consistency.gold_recall(judge, [""], "Sad.") is None
    assert consistency.evidence_appropriateness(judge, "", "Sad.") is None


def test_a_pair_is_judged_once():
    model = Answers({("Sad.", "Sad."): (1, 0)})
    consistency.intra_nli(model.judge, "Sad. Sad. Sad.")
    consistency.fc_expert(model.judge, ["Sad."], "Sad.")
    assert model.asked == [("Sad.", "Sad.")]


def test_a_long_post_is_cut_between_sentences():
    post = "We went out today. It rained. Then we all came home."
    assert chunks([post], count_words, 6) == [
        "We went out today. It rained.",
        "Then we all came home.",
    ]


@given(st.lists(st.text("ab .!\n😭", max_size=80) | st.text(), max_size=4), st.integers(4, 40))
def test_chunks_fit_and_lose_nothing(texts, limit):
    found = chunks(texts, lambda text: len(text.encode()), limit)
    assert all(0 < len(chunk.encode()) <= limit for chunk in found)
    assert "".join("".join(found).split()) == "".join("".join(texts).split())
