"""The clinical aspects that the first layer covers, and the topics that feed each."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Aspect:
    section: str
    name: str
    topics: tuple[str, ...]
    weight: float = 1.0  # how much one mention matters


ASPECTS = (
    Aspect("presenting", "Low mood", ("sadness", "crying")),
    Aspect("presenting", "Hopelessness", ("pessimism",), 1.1),
    Aspect(
        "presenting", "Loss of interest", ("loss_of_interest", "loss_of_pleasure", "libido"), 1.1
    ),
    Aspect("presenting", "Anxiety", ("anxiety", "agitation")),
    Aspect("presenting", "Panic", ("panic",), 1.2),
    Aspect("presenting", "Trauma", ("trauma",), 1.2),
    Aspect("presenting", "Elevated mood", ("elevated_mood",), 1.3),
    Aspect("presenting", "Voices or unusual beliefs", ("psychosis",), 1.3),
    Aspect("presenting", "Irritability", ("irritability",), 0.9),
    Aspect("presenting", "Sleep", ("sleep",)),
    Aspect("presenting", "Energy", ("fatigue", "loss_of_energy"), 0.8),
    Aspect("presenting", "Concentration", ("concentration", "indecisiveness"), 0.8),
    Aspect("presenting", "Eating", ("eating", "appetite"), 1.2),
    Aspect("presenting", "Alcohol, drugs or gambling", ("substances",), 1.3),
    Aspect("presenting", "Daily functioning", ("functioning",)),
    Aspect("presenting", "Physical health", ("physical_health",), 0.9),
    Aspect("presenting", "Treatment", ("treatment",), 1.3),
    Aspect("presenting", "Work, study or money", ("life_stress",), 0.8),
    Aspect("intrapersonal", "Self-criticism", ("self_criticalness", "self_dislike"), 1.1),
    Aspect("intrapersonal", "Self-worth", ("worthlessness", "past_failure"), 1.1),
    Aspect("intrapersonal", "Guilt", ("guilt", "punishment")),
    Aspect("interpersonal", "Abuse or bullying", ("abuse",), 1.3),
    Aspect("interpersonal", "Relationships", ("relationships",)),
    Aspect("interpersonal", "Loss", ("loss",), 1.2),
    Aspect("interpersonal", "Loneliness", ("loneliness",)),
    Aspect("interpersonal", "Withdrawal", ("withdrawal",)),
    Aspect("interpersonal", "Hiding difficulties", ("concealment",)),
    Aspect("strengths", "Support", ("support",)),
    Aspect("strengths", "Coping", ("coping",)),
    Aspect("strengths", "Enjoyment", ("enjoyment",), 0.8),
    Aspect("strengths", "Progress", ("hope",)),
)
