"""The two stages that make the shipped bundle."""

import random
import tempfile
from collections.abc import Sequence
from pathlib import Path

from ml.analysis.training.corpus import LabelledPost, written_posts
from ml.analysis.training.train import train
from ml.timeline import Progress

ENCODER = "sentence-transformers/all-MiniLM-L12-v2@a50ef00143b4d5391434df20ae11632588ac25be"
FIRST_STAGE_EPOCHS = 3
REPLAYED = 0.35  # share of the first stage's posts that the second sees again


def build_bundle(public: Sequence[LabelledPost], target: Path, progress: Progress) -> None:
    everything = [*written_posts(), *public]
    with tempfile.TemporaryDirectory() as folder:
        first = Path(folder, "first-stage.safetensors")
        train(everything, ENCODER, first, epochs=FIRST_STAGE_EPOCHS, progress=progress)
        posts = second_stage_posts(everything)
        train(posts, ENCODER, target, epochs=1, progress=progress, start_from=first)


def second_stage_posts(first_stage: Sequence[LabelledPost]) -> list[LabelledPost]:
    """Symptoms are far commoner in the first stage than in life, so end on more lifelike posts."""
    return [
        *list(written_posts("whole_posts/*.txt")) * 2,
        *written_posts("timelines_*.txt"),
        *written_posts("contrasts_*.txt"),
        *random.Random(0).sample(first_stage, int(REPLAYED * len(first_stage))),
    ]
