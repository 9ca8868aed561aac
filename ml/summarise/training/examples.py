"""Reads the corpus of case notes. Its README gives the format."""

import random
from dataclasses import dataclass
from pathlib import Path

from ml.summarise.aspects import BY_WORD, Aspect
from ml.summarise.prompts import NOTHING

CORPUS = Path(__file__).with_name("corpus")
HELD_OUT = 120


@dataclass(frozen=True)
class Example:
    aspect: Aspect | None  # None when there is nothing to note
    excerpt: str
    note: str
    wrong: str


def training_examples() -> list[Example]:
    return _shuffled()[HELD_OUT:]


def held_out_examples() -> list[Example]:
    return _shuffled()[:HELD_OUT]


def _shuffled() -> list[Example]:
    examples = []
    for path in sorted(CORPUS.glob("*.txt")):
        for line in filter(None, path.read_text().splitlines()):
            topic, excerpt, note, wrong = (field.strip() for field in line.split("|"))
            examples.append(
                Example(None if topic == NOTHING else BY_WORD[topic], excerpt, note, wrong)
            )
    random.Random(0).shuffle(examples)
    return examples
