"""Few-shot extraction of key phrases (§3.3.1)."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ml.gold import PhraseExample
from ml.runtime.language_model import LanguageModel, Message, Prompt
from ml.summarise.paper.asking import chunks
from ml.summarise.summary import AnalysedPost
from ml.timeline import Progress, Span

INSTRUCTIONS = (
    "Copy from the post, word for word, the phrases that show its writer's mental state: mood, "
    "symptoms, behaviour, relationships and life events. Separate them with |. "
    "If there are none, answer none."
)
MOST_EXAMPLES, LONGEST_EXAMPLE = 5, 400  # code points
PIECE_TOKENS, ANSWER_TOKENS = 300, 60


def _example(text: str, *phrases: str) -> PhraseExample:
    return PhraseExample(text, verbatim(text, phrases))


def verbatim(text: str, phrases: Sequence[str]) -> list[Span]:
    """Only a span of the post counts, which also keeps the examples' words from leaking."""
    wanted = [re.escape(words) for phrase in phrases if len(words := phrase.strip(' ."')) > 2]
    found = (re.search(rf"(?<!\w){pattern}(?!\w)", text, re.IGNORECASE) for pattern in wanted)
    return sorted({Span(*match.span()) for match in found if match})


INVENTED = (
    _example(
        "ferry was late again. couldnt face the canteen so ate in the van, third day running. "
        "feel like nobody on that crew would notice if i left",
        "couldnt face the canteen",
        "nobody on that crew would notice if i left",
    ),
    _example("Does anyone know whether the lido opens on bank holidays?"),
    _example(
        "Slept right through for once! Ingrid talked me into the pottery class and I loved it.",
        "Slept right through",
        "Ingrid talked me into the pottery class",
        "I loved it",
    ),
)


def with_key_phrases(
    posts: Sequence[AnalysedPost],
    examples: Sequence[PhraseExample],
    model: LanguageModel,
    progress: Progress,
) -> list[AnalysedPost]:
    """Fill in `given_phrases` wherever a person has not."""
    short = [example for example in examples if len(example.text) <= LONGEST_EXAMPLE]
    shots = [Message("system", INSTRUCTIONS)]
    for example in short[:MOST_EXAMPLES] or INVENTED:
        answer = " | ".join(span.of(example.text) for span in example.phrases) or "none"
        shots += [Message("user", example.text), Message("assistant", answer)]

    def extract(text: str) -> list[Span]:
        pieces = chunks(model, [text], PIECE_TOKENS)
        asked = (Prompt([*shots, Message("user", p)], ANSWER_TOKENS, one_line=True) for p in pieces)
        answers = [model.reply(prompt).text for prompt in asked]
        return verbatim(text, [p for a in answers if a.lower() != "none" for p in a.split("|")])

    marked = []
    for post in posts:
        missing = post.given_phrases is None
        marked.append(replace(post, given_phrases=extract(post.text)) if missing else post)
        progress(len(marked), len(posts))
    return marked
