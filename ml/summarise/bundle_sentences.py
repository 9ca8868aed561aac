"""Turns bundles into sentences. A failed check never loses the fact: it gives way to the quote."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ml.summarise.aspects import COURSE, GRAVE, UNNAMED_DIFFICULTY, UNNAMED_STRENGTH, Aspect
from ml.summarise.prompts import read_answer
from ml.summarise.selection import Bundle
from ml.summarise.summary import Draft, Evidence, Origin, Sentence
from ml.summarise.writing import Writer
from ml.timeline import Progress, ignore_progress

WORTH_KEEPING_ANYWAY = 1.1  # a passage that is quoted even if the model sees nothing in it
WORD_STEM = re.compile(r"\b\w{4}")


@dataclass(frozen=True)
class Written:
    aspect: Aspect
    sentence: Sentence


def write_sentences(bundles: Sequence[Bundle], writer: Writer, progress: Progress) -> list[Written]:
    """A bundle of several passages that fails is tried again from its best one alone."""
    attempts = list(zip(bundles, writer.write(bundles, progress), strict=True))
    retries = {
        place: Bundle(bundle.best.aspect, [bundle.best])
        for place, (bundle, draft) in enumerate(attempts)
        if not draft["checked"] and _matters(bundle, draft) and len(bundle.passages) > 1
    }
    drafts = writer.write(list(retries.values()), ignore_progress)
    for (place, bundle), draft in zip(retries.items(), drafts, strict=True):
        if draft["checked"]:
            attempts[place] = (bundle, draft)
    return [_written(bundle, draft) for bundle, draft in attempts if _matters(bundle, draft)]


def _matters(bundle: Bundle, draft: Draft) -> bool:
    return bool(read_answer(draft["answer"])[1]) or bundle.best.worth >= WORTH_KEEPING_ANYWAY


def _written(bundle: Bundle, draft: Draft) -> Written:
    if not (text := draft["checked"]):
        aspect = _aspect(Bundle(bundle.best.aspect, [bundle.best]), None)
        return Written(aspect, Sentence.quoting(bundle.best.evidence, aspect.name))
    aspect = _aspect(bundle, read_answer(draft["answer"])[0])
    return Written(aspect, Sentence(text, Origin.GENERATED, _by_use(bundle, text), aspect.name))


def _aspect(bundle: Bundle, named: Aspect | None) -> Aspect:
    """The language model reads better than the encoder, but a grave heading needs them both."""
    if bundle.aspect in COURSE or named in COURSE:
        named = None
    if named in GRAVE and not any(named in passage.possible for passage in bundle.passages):
        named = None
    return (
        named or bundle.aspect or (UNNAMED_STRENGTH if bundle.best.mood > 0 else UNNAMED_DIFFICULTY)
    )


def _by_use(bundle: Bundle, text: str) -> list[Evidence]:
    """Those that lent the sentence most of its words come first."""
    stems = set(WORD_STEM.findall(text.lower()))
    evidence = [passage.evidence for passage in bundle.passages]
    return sorted(evidence, key=lambda e: -len(stems & set(WORD_STEM.findall(e.quote.lower()))))
