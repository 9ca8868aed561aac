"""Reads the public training sets. The model card gives their sources, licences and layout."""

import csv
import random
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

from ml.analysis.sentences import split_sentences
from ml.analysis.training.corpus import (
    PUBLIC_LABELS,
    LabelledPost,
    LabelledSentence,
    parse_topics,
)

GOEMOTIONS_FOR_MOOD = 1500
# How a writer who feels each emotion would rate their mood. Emotions about others count less.
VALENCE = {
    # GoEmotions
    "joy": 0.8,
    "excitement": 0.7,
    "pride": 0.7,
    "relief": 0.5,
    "love": 0.5,
    "optimism": 0.3,
    "gratitude": 0.3,
    "amusement": 0.2,
    "neutral": 0.0,
    "annoyance": -0.2,
    "embarrassment": -0.3,
    "disappointment": -0.4,
    "anger": -0.4,
    "nervousness": -0.5,
    "fear": -0.5,
    "sadness": -0.6,
    "grief": -0.7,
    # Lemotif
    "happy": 0.8,
    "excited": 0.8,
    "proud": 0.7,
    "satisfied": 0.5,
    "calm": 0.3,
    "surprised": 0.2,
    "nostalgic": 0.1,
    "bored": -0.2,
    "awkward": -0.3,
    "confused": -0.3,
    "jealous": -0.4,
    "anxious": -0.5,
    "frustrated": -0.5,
    "ashamed": -0.6,
    "disgusted": -0.6,
    "afraid": -0.6,
    "angry": -0.7,
    "sad": -0.8,
}


def public_posts(folder: Path) -> list[LabelledPost]:
    comments = _goemotions(folder / "goemotions")
    texts = {("goemotions", key): text for key, (text, _) in comments.items()}
    texts |= {("sad", row["sID"]): row["sentence"] for row in _rows(folder / "sad/SAD_v1.csv")}

    # Comments in the first person are the ones that say something of the writer's own mood.
    moods = [
        _rated(text, emotions)
        for text, emotions in comments.values()
        if {"i", "i'm", "my", "me"} & set(text.lower().split()) and set(emotions) <= set(VALENCE)
    ]
    return [
        *_relabelled(texts),
        *random.Random(0).sample(moods, min(len(moods), GOEMOTIONS_FOR_MOOD)),
        *_lemotif(folder / "lemotif/lemotif-data-cleaned-flat.csv"),
    ]


def _goemotions(folder: Path) -> dict[str, tuple[str, list[str]]]:
    names = (folder / "labels.txt").read_text("utf-8").split()
    with (folder / "train.tsv").open(newline="", encoding="utf-8") as file:
        return {
            key: (text, [names[int(number)] for number in emotions.split(",")])
            for text, emotions, key in csv.reader(file, delimiter="\t")
        }


def _lemotif(path: Path) -> Iterator[LabelledPost]:
    for row in _rows(path):
        felt = [name for name in VALENCE if row.get(f"Answer.f1.{name}.raw") == "TRUE"]
        if felt:
            yield _rated(row["Answer"], felt)


def _relabelled(texts: dict[tuple[str, str], str]) -> Iterator[LabelledPost]:
    for line in PUBLIC_LABELS.read_text("utf-8").splitlines():
        if not line.startswith("#"):
            source, key, *labels = line.split()
            yield LabelledPost([LabelledSentence(texts[source, key], parse_topics(labels))], None)


def _rated(text: str, emotions: list[str]) -> LabelledPost:
    sentences = [LabelledSentence(span.of(text)) for span in split_sentences(text)]
    return LabelledPost(sentences, fmean(VALENCE[emotion] for emotion in emotions))


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))
