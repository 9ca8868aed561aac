"""The first layer as the paper makes it: from a timeline summary (§3.4), or naively (§4.2)."""

import re
from collections.abc import Sequence

from ml.runtime.language_model import LanguageModel
from ml.summarise.paper.asking import ask, chunks, merged
from ml.timeline import Progress

CLINICAL_TOPICS = {
    "presenting issues": (
        "their main problems, and what set them off",
        "their symptoms, and how they manage daily life",
        "any treatment or medication",
        "their physical health",
        "any thoughts of suicide, or self-harm",
        "their sleep, eating and exercise",
        "their use of alcohol or drugs",
        "important life events, and their family's history",
        "their motivation, ways of coping and strengths",
    ),
    "patterns towards themselves and others": (
        "what they most wish for or need",
        "how they see other people responding to them",
        "how they respond to other people",
        "how they treat and judge themselves",
        "their main unhelpful pattern, and their main helpful one",
    ),
    "changes over time": (
        "whether their mood is steady or fluctuates",
        "turns for the worse, and what went with them",
        "turns for the better, and what went with them",
    ),
}
NOTHING = re.compile(r"\W*nothing on this", re.IGNORECASE)
SUMMARY = "Write a concise summary of the client's mental health, as prose in the third person."
ASPECT_TOKENS, TOPIC_TOKENS, SUMMARY_TOKENS = 70, 160, 380
NAIVE_CHUNK_TOKENS, NAIVE_ANSWER_TOKENS = 900, 200


def by_clinical_topics(timeline: str, model: LanguageModel, progress: Progress) -> str:
    """Map over the aspects, write prose for each topic, and reduce that to one document."""
    parts = [f"Summary of the client's posts:\n{part}" for part in chunks(model, [timeline])]
    aspects = [aspect for topic in CLINICAL_TOPICS.values() for aspect in topic]
    inferences: dict[str, list[str]] = {aspect: [] for aspect in aspects}
    for done, (part, aspect) in enumerate((p, a) for p in parts for a in aspects):
        progress(done, len(parts) * len(aspects) + 1)
        question = (
            f"In one or two sentences about the client, what does this show of {aspect}? "
            "If it shows nothing, answer: Nothing on this."
        )
        if not NOTHING.match(answer := ask(model, part, question, ASPECT_TOKENS)):
            inferences[aspect].append(answer)
    prose = [
        merged(
            model,
            [answer for aspect in topic for answer in inferences[aspect]],
            f"Join these observations into one paragraph on the client's {name}. Add nothing.",
            TOPIC_TOKENS,
        )
        for name, topic in CLINICAL_TOPICS.items()
    ]
    question = "Combine these paragraphs into one concise summary, without repeating. Add nothing."
    return merged(model, prose, question, SUMMARY_TOKENS)


def directly(timeline: str, model: LanguageModel) -> str:
    """The ablation without clinical prompts."""
    return merged(model, [timeline], SUMMARY, SUMMARY_TOKENS)


def naively(posts: Sequence[str], model: LanguageModel, progress: Progress) -> str:
    parts, summaries = chunks(model, posts, NAIVE_CHUNK_TOKENS), []
    for part in parts:
        summaries.append(ask(model, f"The client's posts:\n{part}", SUMMARY, NAIVE_ANSWER_TOKENS))
        progress(len(summaries), len(parts) + 1)
    return merged(model, summaries, "Rewrite these as one coherent summary.", SUMMARY_TOKENS)
