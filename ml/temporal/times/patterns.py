"""A small pattern language over tokens, in which the grammar is written.

A pattern is a row of elements with spaces between them:

    ago              that token; capitals name a shape, such as INTEGER
    ago|back         either one; underscores join the tokens of a choice, as in from_now
    <month>          a phrase of that category, whose value the rule receives as `month`
    <first:month>    the same, received as `first`
    <_month>         the same, not received
    the?             the element, or nothing

A rule is a function from those values to the value of the whole phrase, or to None to decline.
If it has a parameter `at`, that receives the `Place` of the match. The longest phrase wins, and
among equals the rule defined first. No category may contain itself, so a phrase has a greatest
length and the work at each token is bounded.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from graphlib import TopologicalSorter
from inspect import signature
from itertools import chain, count, pairwise, product
from typing import NamedTuple, TypeVar

from ml.temporal.times.tense import Tense, tense_around
from ml.temporal.times.tokens import SENTENCE_ENDS, Tokens

Builder = TypeVar("Builder", bound=Callable[..., object])

# Neighbouring starts share their inner phrases, but a large memo slows the garbage collector.
_MOST_REMEMBERED = 2000


class Phrase(NamedTuple):
    """The value of the tokens from index `start` up to `end`."""

    start: int
    end: int
    value: object


@dataclass(slots=True)
class Place:
    """Where a pattern matched, for rules that depend on the words around it."""

    tokens: Tokens
    start: int
    end: int
    parts: Mapping[str, Phrase]

    @property
    def key(self) -> str:
        return self.tokens.keys[self.start]

    @property
    def text(self) -> str:
        """The first token as it was written."""
        return self.tokens.texts[self.start]

    @property
    def last_key(self) -> str:
        return self.tokens.keys[self.end - 1]

    @property
    def last_text(self) -> str:
        return self.tokens.texts[self.end - 1]

    @property
    def tense(self) -> Tense:
        return tense_around(self.tokens, self.start, self.end)

    @property
    def opens_sentence(self) -> bool:
        return self.before() in SENTENCE_ENDS

    def before(self, distance: int = 1) -> str:
        return self.tokens.key(self.start - distance)

    def after(self, distance: int = 1) -> str:
        return self.tokens.key(self.end - 1 + distance)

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


class _Slot(NamedTuple):
    name: str
    category: "_Node"


@dataclass(eq=False)
class _Node:
    """A category's patterns share one trie, so that a common beginning is matched once."""

    tokens: dict[str, "_Node"] = field(default_factory=dict)
    slots: dict[_Slot, "_Node"] = field(default_factory=dict)
    rules: list[_Rule] = field(default_factory=list)

    @cached_property
    def slots_by_first_key(self) -> dict[str, list[tuple[_Slot, "_Node", frozenset[str] | None]]]:
        """Each slot with its child and the keys that may come second, or None if any may."""
        index: dict[str, list[tuple[_Slot, _Node, frozenset[str] | None]]] = {}
        for slot, child in self.slots.items():
            for key, inside in _second_keys(slot.category).items():
                # After a phrase of one token, the second is the child's.
                following = _openings(child, 1) if "" in inside else frozenset()
                seconds = None if () in following else inside.union(*following)
                index.setdefault(key, []).append((slot, child, seconds))
        return index


@cache
def _second_keys(category: _Node) -> dict[str, frozenset[str]]:
    """What may follow each first key inside a phrase, with "" for the end of the phrase."""
    seconds: defaultdict[str, set[str]] = defaultdict(set)
    for first, *rest in _openings(category, 2):
        seconds[first].update(rest or [""])
    return {first: frozenset(keys) for first, keys in seconds.items()}


@cache
def _openings(node: _Node, size: int) -> frozenset[tuple[str, ...]]:
    """The first `size` keys of each phrase that goes on from `node`, or all if it has fewer."""
    if size == 0:
        return frozenset({()})
    found: set[tuple[str, ...]] = {()} if node.rules else set()
    for key, child in node.tokens.items():
        found.update((key, *rest) for rest in _openings(child, size - 1))
    for slot, child in node.slots.items():
        for head in _openings(slot.category, size):
            found.update(head + rest for rest in _openings(child, size - len(head)))
    return frozenset(found)


class Grammar:
    """Add the rules, `close` the grammar, and then `scan` with it."""

    def __init__(self) -> None:
        self._categories: defaultdict[str, _Node] = defaultdict(_Node)
        self._nesting: TopologicalSorter[_Node] = TopologicalSorter()
        self._ranks = count()

    def rule(self, category: str, *patterns: str) -> Callable[[Builder], Builder]:
        """Decorate the function that gives `patterns` their value as phrases of `category`."""

        def register(build: Builder) -> Builder:
            rule = _Rule(next(self._ranks), build, "at" in signature(build).parameters)
            for steps in chain.from_iterable(map(_expand, patterns)):
                self._add(self._categories[category], steps).rules.append(rule)
            return build

        return register

    def table(self, category: str, values: Mapping[str, object]) -> None:
        """Give each pattern a fixed value."""
        for pattern, value in values.items():
            self.rule(category, pattern)(lambda value=value: value)

    def synonyms(self, category: str, *patterns: str) -> None:
        """Name a set of phrases whose presence is all that matters."""
        self.table(category, dict.fromkeys(patterns, True))

    def include(self, category: str, *others: str) -> None:
        """Let phrases of other categories count as phrases of this one."""
        self.rule(category, *(f"<value:{other}>" for other in others))(lambda value: value)

    def close(self) -> None:
        """Allow no more rules, and raise `CycleError` if a category contains itself."""
        self._nesting.prepare()

    def scan(self, category: str, tokens: Tokens) -> Iterator[Phrase]:
        """The leftmost longest phrases of `category`, in order and without overlap."""
        root = self._categories[category]
        # Two tokens of lookahead rule out nearly all of ordinary prose without parsing it.
        openings = _openings(root, 2)
        pairs = enumerate(pairwise([*tokens.keys, ""]))
        candidates = [index for index, pair in pairs if pair in openings or pair[:1] in openings]
        parser, resume = _Parser(tokens), 0
        for index in candidates:
            if index >= resume and (phrases := parser.phrases(root, index)):
                longest = max(phrases, key=lambda phrase: phrase.end)
                resume = longest.end
                yield longest

    def _add(self, root: _Node, steps: list[str]) -> _Node:
        node = root
        self._nesting.add(root)
        for step in steps:
            if step.startswith("<"):
                name, _, category = step.strip("<>").partition(":")
                slot = _Slot(name, self._categories[category or name.lstrip("_")])
                self._nesting.add(root, slot.category)
                node = node.slots.setdefault(slot, _Node())
            else:
                node = node.tokens.setdefault(step, _Node())
        return node


class _Parser:
    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self._known: dict[tuple[_Node, int], list[Phrase]] = {}

    def phrases(self, category: _Node, start: int) -> list[Phrase]:
        """The best phrase of each length that begins at `start`."""
        known = self._known.get((category, start))
        if known is None:
            if len(self._known) > _MOST_REMEMBERED:
                self._known.clear()
            known = self._known[category, start] = self._parse(category, start)
        return known

    def _parse(self, category: _Node, start: int) -> list[Phrase]:
        keys = self._tokens.keys
        best: dict[int, tuple[int, object]] = {}
        pending: list[tuple[_Node, int, dict[str, Phrase]]] = [(category, start, {})]
        for node, end, parts in pending:  # The list grows as patterns advance.
            for rule in node.rules:
                if end in best and best[end][0] <= rule.rank:
                    break
                if (value := self._apply(rule, start, end, parts)) is not None:
                    best[end] = rule.rank, value
            if end == len(keys):
                continue
            if child := node.tokens.get(keys[end]):
                pending.append((child, end + 1, parts))
            for slot, child, seconds in node.slots_by_first_key.get(keys[end], ()):
                if seconds is not None and end + 1 < len(keys) and keys[end + 1] not in seconds:
                    continue
                for phrase in self.phrases(slot.category, end):
                    pending.append((child, phrase.end, parts | {slot.name: phrase}))
        return [Phrase(start, end, value) for end, (_, value) in best.items()]

    def _apply(self, rule: _Rule, start: int, end: int, parts: dict[str, Phrase]) -> object:
        values = {name: part.value for name, part in parts.items() if name[0] != "_"}
        if rule.wants_place:
            return rule.build(**values, at=Place(self._tokens, start, end, parts))
        return rule.build(**values)


def _expand(pattern: str) -> Iterator[list[str]]:
    """Every row of tokens and slots that a pattern allows."""
    for choices in product(*map(_choices, pattern.split())):
        yield list(chain.from_iterable(choices))


def _choices(element: str) -> list[list[str]]:
    options = element.removesuffix("?").split("|")
    choices = [[option] if option.startswith("<") else option.split("_") for option in options]
    return [*choices, []] if element.endswith("?") else choices
