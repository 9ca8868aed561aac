"""Reads the corpus of case notes. Its README gives the format."""

import random
import re
from dataclasses import dataclass
from pathlib import Path

from ml.summarise.aspects import ASPECTS, Aspect

CORPUS = Path(__file__).with_name("corpus")
EXAMPLE = re.compile(r"topic: (.+)\n((?:[-x] .+\n){1,3})note: (.+)\nwrong: (.+)")
HELD_OUT = 150


@dataclass(frozen=True)
class Example:
    aspect: Aspect
    excerpts: list[str]
    used: list[str]  # those of the excerpts that the note rests on
    note: str  # empty when there is nothing to note
    wrong: str


def read_examples(pattern: str = "*.txt") -> list[Example]:
    """In a fixed, shuffled order."""
    aspects = {aspect.name.replace(",", " or"): aspect for aspect in ASPECTS}
    examples = []
    for path in sorted(CORPUS.glob(pattern)):
        for block in path.read_text().strip().split("\n\n"):
            if not (parts := EXAMPLE.fullmatch(block)):
                raise ValueError(f"{path.name}: not an example: {block[:80]}")
            topic, listed, note, wrong = parts.groups()
            lines = listed.splitlines()
            used = [line[2:] for line in lines if line[0] == "-"]
            excerpts = [line[2:] for line in lines]
            examples.append(Example(aspects[topic], excerpts, used, note if used else "", wrong))
    random.Random(0).shuffle(examples)
    return examples


def writer_examples() -> list[Example]:
    """As many as two cores get through in an hour."""
    return read_examples("*_[12].txt")[:880]


def checker_examples() -> list[Example]:
    return read_examples("*_[12].txt") + read_examples("*_3.txt")[HELD_OUT:]


def held_out_examples() -> list[Example]:
    return read_examples("*_3.txt")[:HELD_OUT]
