from graphlib import CycleError

import pytest

from ml.temporal.times.patterns import Grammar
from ml.temporal.times.tokens import tokenise


def values(grammar, text):
    return [phrase.value for phrase in grammar.scan("drink", tokenise(text))]


def test_the_longest_phrase_wins_and_then_the_earliest_rule():
    grammar = Grammar()
    grammar.table("drink", {"tea": "plain", "tea|coffee": "hot", "tea with_milk|black": "long"})

    assert values(grammar, "tea, coffee, tea with milk") == ["plain", "hot", "long"]


def test_a_rule_that_declines_leaves_the_words_to_the_next():
    grammar = Grammar()
    grammar.table("size", {"small": 1, "large": 3})
    grammar.rule("drink", "<size> tea")(lambda size, at: None if at.before() == "no" else size)
    grammar.table("drink", {"large? coffee": "coffee", "tea": "any"})

    assert values(grammar, "a small tea, no large tea, coffee") == [1, "any", "coffee"]


def test_a_category_that_contains_itself_is_refused():
    grammar = Grammar()
    grammar.rule("drink", "another <drink>")(lambda drink: drink)

    with pytest.raises(CycleError):
        grammar.close()
