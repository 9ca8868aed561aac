"""The clinical aspects that the first layer covers, and the topics that feed each."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ml.analysis.reader import SentenceReading
from ml.analysis.topics import TOPICS

PAST_WORTH = 0.7  # of what is over, against what is present
LEAST_TO_GUESS = 0.25  # affinity from which the language model is told our guess


@dataclass(frozen=True)
class Aspect:
    section: str
    name: str
    word: str  # what the language model calls it, where every token costs time
    topics: tuple[str, ...] = ()
    weight: float = 1.0  # how much one mention matters
    theme: str = ""  # Aspects of one theme may share a sentence.


# These follow from a finding's status, whatever its topic.
SOMEONE_ELSES = Aspect("interpersonal", "Someone else's difficulties", "others", weight=0.9)
DENIALS = Aspect("presenting", "Denies difficulties", "well", weight=0.8)
# And these from where a post lies in the timeline.
WORSE = Aspect("change", "Turn for the worse", "worse")
BETTER = Aspect("change", "Turn for the better", "better")
LATELY = Aspect("change", "Most recently", "now")
COURSE = (WORSE, BETTER, LATELY)

ASPECTS = (
    Aspect("presenting", "Low mood", "low", ("sadness", "crying"), theme="mood"),
    Aspect("presenting", "Hopelessness", "future", ("pessimism",), 1.1, theme="mood"),
    Aspect(
        "presenting",
        "Loss of interest",
        "interest",
        ("loss_of_interest", "loss_of_pleasure", "libido"),
        1.1,
        theme="mood",
    ),
    Aspect("presenting", "Anxiety", "fear", ("anxiety", "agitation"), theme="fear"),
    Aspect("presenting", "Panic", "panic", ("panic",), 1.2, theme="fear"),
    Aspect("presenting", "Trauma", "trauma", ("trauma",), 1.2),
    Aspect("presenting", "Elevated mood", "high", ("elevated_mood",), 1.3),
    Aspect("presenting", "Voices or unusual beliefs", "voices", ("psychosis",), 1.3),
    Aspect("presenting", "Irritability", "anger", ("irritability",), 0.9),
    Aspect("presenting", "Sleep", "sleep", ("sleep",)),
    Aspect("presenting", "Energy", "energy", ("fatigue", "loss_of_energy"), 0.8, theme="vigour"),
    Aspect(
        "presenting",
        "Concentration",
        "focus",
        ("concentration", "indecisiveness"),
        0.8,
        theme="vigour",
    ),
    Aspect("presenting", "Eating", "eating", ("eating", "appetite"), 1.2),
    Aspect("presenting", "Alcohol, drugs or gambling", "substances", ("substances",), 1.3),
    Aspect("presenting", "Daily functioning", "function", ("functioning",), theme="vigour"),
    Aspect("presenting", "Physical health", "health", ("physical_health", "physical_warning"), 0.9),
    Aspect("presenting", "Treatment", "treatment", ("treatment",), 1.3),
    Aspect("presenting", "Work, study or money", "work", ("life_stress",), 0.8),
    DENIALS,
    Aspect(
        "intrapersonal",
        "View of self",
        "self",
        ("self_criticalness", "self_dislike", "worthlessness", "past_failure", "burden"),
        1.2,
        theme="self",
    ),
    Aspect("intrapersonal", "Guilt", "guilt", ("guilt", "punishment"), theme="self"),
    Aspect("interpersonal", "Abuse or bullying", "abuse", ("abuse",), 1.3),
    Aspect("interpersonal", "Relationships", "conflict", ("relationships",), 1.1),
    Aspect("interpersonal", "Loss", "loss", ("loss",), 1.2),
    Aspect("interpersonal", "Loneliness", "alone", ("loneliness",), theme="apart"),
    Aspect("interpersonal", "Withdrawal", "avoid", ("withdrawal",), 1.1, theme="apart"),
    Aspect("interpersonal", "Hiding difficulties", "hiding", ("concealment",), 1.1),
    SOMEONE_ELSES,
    *COURSE,
    Aspect("strengths", "Support", "support", ("support",), 1.2),
    Aspect("strengths", "Coping", "coping", ("coping",), theme="wellbeing"),
    Aspect("strengths", "Enjoyment", "joy", ("enjoyment",), 0.8, theme="wellbeing"),
    Aspect("strengths", "Progress", "progress", ("hope",), theme="wellbeing"),
)
GRAVE = [a for a in ASPECTS if a.word in ("trauma", "high", "voices", "abuse", "substances")]
# For a passage that neither model can place.
UNNAMED_DIFFICULTY = Aspect("presenting", "Other difficulties", "")
UNNAMED_STRENGTH = Aspect("strengths", "Other strengths", "")
READING_ORDER = (*ASPECTS, UNNAMED_DIFFICULTY, UNNAMED_STRENGTH)
BY_WORD = {aspect.word: aspect for aspect in ASPECTS if aspect not in COURSE}
ASPECT_OF = {topic: aspect for aspect in ASPECTS for topic in aspect.topics}


def affinities(sentences: Sequence[SentenceReading]) -> dict[Aspect, float]:
    """How likely these sentences are to affirm each aspect."""
    # (sentences, topics, statuses)
    chances = np.stack([sentence.topics[:, None] * sentence.statuses for sentence in sentences])
    present, denied, past, other = chances.max(0).T
    own = dict(zip(TOPICS, np.maximum(present, PAST_WORTH * past), strict=True))
    found = {a: float(max(own[topic] for topic in a.topics)) for a in ASPECTS if a.topics}
    return found | {SOMEONE_ELSES: float(other.max()), DENIALS: float(denied.max())}
