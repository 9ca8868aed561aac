from itertools import product

import pytest

from ml.thvae.segments import Segment
from ml.thvae.training import Training

FEELINGS = ["so lonely", "calm again", "really tired", "hopeful", "scared of everything", "numb"]
OCCASIONS = [
    "After work I felt {}.",
    "My sister rang and I was {}.",
    "Woke up {} on Tuesday.",
    "The zeppelin museum left me {}.",
    "Still {} tonight",
]


@pytest.fixture(scope="session")
def timeline():
    """Thirty short invented posts, in ten segments."""
    posts = [(text.format(feeling), feeling) for feeling, text in product(FEELINGS, OCCASIONS)]
    return [
        Segment("\n".join(text for text, _ in part), [feeling for _, feeling in part])
        for part in (posts[start : start + 3] for start in range(0, len(posts), 3))
    ]


@pytest.fixture(scope="session")
def trained(timeline):
    """A finished training of each kind. The passes run out long before the time does."""
    trainings = {
        kind: Training.start(kind, [timeline], "tiny", minutes=600, device="cpu")
        for kind in ("thvae", "skeleton")
    }
    for training in trainings.values():
        training.train()
    return trainings
