"""What a sentence can be about, and in what way it can be true of the writer."""

from enum import StrEnum


class Status(StrEnum):
    PRESENT = "present"
    DENIED = "denied"
    PAST = "past"
    OTHER = "other"  # someone else's
    UNCLEAR = "unclear"


# The ones that the model tells apart. Doubt is what remains when none is likely enough.
STATUSES = (Status.PRESENT, Status.DENIED, Status.PAST, Status.OTHER)

# May be true of the writer now.
ALERTING = (Status.PRESENT, Status.UNCLEAR)

# In the order of the BDI-II's items, which eRisk numbers from 1.
SYMPTOMS = {
    "sadness": "Sadness",
    "pessimism": "Hopelessness",
    "past_failure": "Sense of failure",
    "loss_of_pleasure": "Loss of pleasure",
    "guilt": "Guilt",
    "punishment": "Feeling punished",
    "self_dislike": "Self-dislike",
    "self_criticalness": "Self-criticism",
    "suicidal_thoughts": "Suicidal thoughts",
    "crying": "Crying",
    "agitation": "Restlessness",
    "loss_of_interest": "Loss of interest",
    "indecisiveness": "Indecision",
    "worthlessness": "Worthlessness",
    "loss_of_energy": "Low energy",
    "sleep": "Disturbed sleep",
    "irritability": "Irritability",
    "appetite": "Changed appetite",
    "concentration": "Poor concentration",
    "fatigue": "Tiredness",
    "libido": "Changed interest in sex",
}
OTHER_DIFFICULTIES = {
    "self_harm": "Self-harm",
    "burden": "Feeling a burden",
    "physical_warning": "Physical warning sign",
    "anxiety": "Anxiety",
    "panic": "Panic",
    "trauma": "Trauma",
    "eating": "Troubled eating",
    "substances": "Alcohol, drugs or gambling",
    "elevated_mood": "Elevated mood",
    "psychosis": "Voices or unusual beliefs",
    "functioning": "Daily functioning",
}
CIRCUMSTANCES = {
    "physical_health": "Physical health",
    "treatment": "Treatment",
    "life_stress": "Work, study or money",
    "loss": "Loss and grief",
}
RELATING = {
    "abuse": "Abuse or bullying",
    "relationships": "Strained relationships",
    "loneliness": "Loneliness",
    "withdrawal": "Withdrawal",
    "concealment": "Hiding difficulties",
}
STRENGTHS = {
    "support": "Support",
    "coping": "Coping",
    "enjoyment": "Enjoyment",
    "hope": "Hope and progress",
}
GROUPS = {
    "Symptoms of depression": SYMPTOMS,
    "Other difficulties": OTHER_DIFFICULTIES,
    "Circumstances": CIRCUMSTANCES,
    "With other people": RELATING,
    "Strengths": STRENGTHS,
}
# Each topic's name for people, in the order of the model's outputs.
TOPICS = {topic: name for group in GROUPS.values() for topic, name in group.items()}

SAFETY_TOPICS = ("suicidal_thoughts", "self_harm", "burden")
PHYSICAL_WARNING = "physical_warning"
# Shown as quotes whatever the period, and never put into a model's words.
ALWAYS_QUOTED = (*SAFETY_TOPICS, PHYSICAL_WARNING)
