"""Reads the model-written corpus. `corpus/README.md` gives its format."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ml.analysis.topics import TOPICS, Status
from ml.timeline import Span

FOLDER = Path(__file__).with_name("corpus")
HELD_OUT = FOLDER / "held_out"
PUBLIC_LABELS = FOLDER / "public_labels.txt"

HEADER = re.compile(r"(?:d(?P<day>\d+) )?(?P<changes>(?:[SE] ?)*)(?P<mood>[-+]?[\d.]+)")
LABELS = re.compile(r"\s*\{([^{}]*)\}")


@dataclass(frozen=True)
class LabelledSentence:
    """None means that nobody looked, which differs from finding nothing."""

    text: str
    topics: dict[str, Status] | None = None
    key_phrases: list[Span] | None = None


@dataclass(frozen=True)
class LabelledPost:
    sentences: list[LabelledSentence]
    mood: float | None  # from -1 to 1
    day: int = 0
    switch: bool = False
    escalation: bool = False

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)


def written_posts(files: str = "*.txt") -> Iterator[LabelledPost]:
    for path in sorted(set(FOLDER.glob(files)) - {PUBLIC_LABELS}):
        for timeline in read_timelines(path):
            yield from timeline


def read_timelines(path: Path) -> list[list[LabelledPost]]:
    """The posts of a file, by writer. A file without writers is one list."""
    timelines: list[list[LabelledPost]] = [[]]
    for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
        if line.startswith("="):
            timelines.append([])
        elif line.strip() and not line.startswith("#"):
            try:
                timelines[-1].append(parse_post(line))
            except ValueError as error:
                raise ValueError(f"{path.name}, line {number}: {error}") from error
    return [posts for posts in timelines if posts]


def parse_post(line: str) -> LabelledPost:
    header, *sentences = (part.strip() for part in line.split(" | "))
    found = HEADER.fullmatch(header)
    if not found or not sentences:
        raise ValueError("expected a mood and at least one sentence")
    return LabelledPost(
        [_parse_sentence(sentence) for sentence in sentences],
        mood=float(found["mood"]) / 2,
        day=int(found["day"] or 0),
        switch="S" in found["changes"],
        escalation="E" in found["changes"],
    )


def parse_topics(labels: list[str]) -> dict[str, Status]:
    topics = {}
    for label in labels:
        topic, _, status = label.partition(":")
        if topic not in TOPICS:
            raise ValueError(f"unknown topic {topic!r}")
        topics[topic] = Status(status or Status.PRESENT)
    return topics


def _parse_sentence(marked: str) -> LabelledSentence:
    topics = parse_topics(" ".join(LABELS.findall(marked)).split())
    text, phrases = "", []
    for place, piece in enumerate(re.split(r"\[([^][]*)\]", LABELS.sub("", marked))):
        if place % 2:
            phrases.append(Span(len(text), len(text) + len(piece)))
        text += piece
    return LabelledSentence(text, topics, phrases)
