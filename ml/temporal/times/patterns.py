"""A small pattern language over tokens, in which the grammar is written.

A pattern is a row of elements with spaces between them:

    ago              that token; capitals name a shape, such as INTEGER
    ago|back         either one; underscores join the tokens of a choice, as in from_now
    <month>          a phrase of that category, whose value the rule receives as `month`
    <first:month>    the same, received as `first`
    the?             any of these, or nothing

A rule is a function from those values to the value of the whole phrase, or to None to decline.
If it has a parameter `at`, that receives the `Place` of the match. The longest phrase wins, and
among equals the rule defined first. No category may contain itself, so a phrase has a greatest
length and the work at each token is bounded.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from inspect import signature
from itertools import chain, count, product
from typing import NamedTuple, TypeVar

from ml.temporal.times.tense import Tense, tense_around
from ml.temporal.times.tokens import SENTENCE_ENDS, Token

Builder = TypeVar("Builder", bound=Callable[..., object])


class Phrase(NamedTuple):
    """The value of the tokens from index `start` up to `end`."""

    start: int
    end: int
    value: object


@dataclass(frozen=True, slots=True)
class Place:
    """Where a pattern matched, for rules that depend on the words around it."""

    tokens: Sequence[Token]
    start: int
    end: int
    parts: Mapping[str, Phrase]

    @property
    def key(self) -> str:
        return self.tokens[self.start].key

    @property
    def text(self) -> str:
        """The first token as it was written."""
        return self.tokens[self.start].text

    @property
    def tense(self) -> Tense:
        return tense_around(self.tokens, self.start, self.end)

    @property
    def opens_sentence(self) -> bool:
        return self.before() in SENTENCE_ENDS

    def before(self, distance: int = 1) -> str:
        """The key of an earlier token. The edges of the text read as line breaks."""
        index = self.start - distance
        return self.tokens[index].key if index >= 0 else "\n"

    def after(self, distance: int = 1) -> str:
        index = self.end + distance - 1
        return self.tokens[index].key if index < len(self.tokens) else "\n"

    def follows(self, keys: frozenset[str], within: int) -> bool:
        """Whether one of `keys` comes shortly before, in the same sentence."""
        for distance in range(1, within + 1):
            if (key := self.before(distance)) in keys or key in SENTENCE_ENDS:
                return key in keys
        return False


class _Rule(NamedTuple):
    rank: int
    build: Callable[..., object]
    wants_place: bool


@dataclass(slots=True)
class _Node:
    """A category's patterns share one trie, so that a common beginning is matched once."""

    tokens: dict[str, "_Node"] = field(default_factory=dict)
    slots: dict[tuple[str, str], "_Node"] = field(default_factory=dict)
    rules: list[_Rule] = field(default_factory=list)

    def child(self, step: str) -> "_Node":
        if not step.startswith("<"):
            return self.tokens.setdefault(step, _Node())
        name, _, category = step.strip("<>").partition(":")
        return self.slots.setdefault((name, category or name), _Node())


class Grammar:
    def __init__(self) -> None:
        self.roots: defaultdict[str, _Node] = defaultdict(_Node)
        self._openers: dict[str, frozenset[str]] = {}
        self._ranks = count()

    def rule(self, category: str, *patterns: str) -> Callable[[Builder], Builder]:
        """Decorate the function that gives `patterns` their value as phrases of `category`."""

        def register(build: Builder) -> Builder:
            rule = _Rule(next(self._ranks), build, "at" in signature(build).parameters)
            for steps in chain.from_iterable(map(_expand, patterns)):
                node = self.roots[category]
                for step in steps:
                    node = node.child(step)
                node.rules.append(rule)
            self._openers.clear()
            return build

        return register

    def table(self, category: str, values: Mapping[str, object]) -> None:
        """Give each pattern a fixed value."""
        for pattern, value in values.items():
            self.rule(category, pattern)(lambda value=value: value)

    def include(self, category: str, *others: str) -> None:
        """Let phrases of other categories count as phrases of this one."""
        self.rule(category, *(f"<value:{other}>" for other in others))(lambda value: value)

    def openers(self, category: str) -> frozenset[str]:
        """The keys with which a phrase of `category` can begin."""
        if category not in self._openers:
            root = self.roots[category]
            nested = (self.openers(inner) for _, inner in root.slots)
            self._openers[category] = frozenset(root.tokens).union(*nested)
        return self._openers[category]

    def scan(self, category: str, tokens: Sequence[Token]) -> Iterator[Phrase]:
        """The leftmost longest phrases of `category`, in order and without overlap."""
        openers, resume = self.openers(category), 0
        for index, token in enumerate(tokens):
            if index < resume or token.key not in openers:
                continue
            if phrases := _Parser(self, tokens).phrases(category, index):
                longest = max(phrases, key=lambda phrase: phrase.end)
                resume = longest.end
                yield longest


class _Parser:
    def __init__(self, grammar: Grammar, tokens: Sequence[Token]) -> None:
        self._grammar = grammar
        self._tokens = tokens
        self._known: dict[tuple[str, int], list[Phrase]] = {}

    def phrases(self, category: str, start: int) -> list[Phrase]:
        """The best phrase of each length that begins at `start`."""
        if (category, start) not in self._known:
            best: dict[int, tuple[int, Phrase]] = {}
            for rank, phrase in self._walk(self._grammar.roots[category], start, start, {}):
                if phrase.end not in best or rank < best[phrase.end][0]:
                    best[phrase.end] = rank, phrase
            self._known[category, start] = [phrase for _, phrase in best.values()]
        return self._known[category, start]

    def _walk(
        self, node: _Node, start: int, index: int, parts: dict[str, Phrase]
    ) -> Iterator[tuple[int, Phrase]]:
        for rule in node.rules:
            arguments = {name: part.value for name, part in parts.items()}
            if rule.wants_place:
                arguments["at"] = Place(self._tokens, start, index, parts)
            if (value := rule.build(**arguments)) is not None:
                yield rule.rank, Phrase(start, index, value)
                break
        if index == len(self._tokens):
            return
        key = self._tokens[index].key
        if key in node.tokens:
            yield from self._walk(node.tokens[key], start, index + 1, parts)
        for (name, category), child in node.slots.items():
            if key in self._grammar.openers(category):
                for phrase in self.phrases(category, index):
                    yield from self._walk(child, start, phrase.end, parts | {name: phrase})


def _expand(pattern: str) -> Iterator[list[str]]:
    """Every row of tokens and slots that a pattern allows."""
    for choices in product(*map(_choices, pattern.split())):
        yield list(chain.from_iterable(choices))


def _choices(element: str) -> list[list[str]]:
    options = element.removesuffix("?").split("|")
    choices = [[option] if option.startswith("<") else option.split("_") for option in options]
    return [*choices, []] if element.endswith("?") else choices
