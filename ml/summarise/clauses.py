"""Turns each chosen passage into a clause. A failed check never loses the fact: it is quoted."""

from collections.abc import Sequence
from dataclasses import dataclass

from ml.summarise.aspects import GRAVE, UNNAMED_DIFFICULTY, UNNAMED_STRENGTH, Aspect
from ml.summarise.prompts import read_answer
from ml.summarise.selection import Pick
from ml.summarise.summary import Draft, Evidence
from ml.summarise.writing import Writer
from ml.timeline import Progress, ignore_progress

WORTH_KEEPING_ANYWAY = 1.0  # a passage that is kept even if the model sees nothing in it
BLEAK = -0.35  # a mood in which no strength is looked for


@dataclass(frozen=True)
class Clause:
    pick: Pick
    aspect: Aspect
    text: str  # empty if the passage has to be quoted

    @property
    def evidence(self) -> Evidence:
        return self.pick.passage.evidence

    @property
    def words(self) -> int:
        return len((self.text or self.evidence.quote).split())


def write_clauses(picks: Sequence[Pick], writer: Writer, progress: Progress) -> list[Clause]:
    """What fails is tried again from the one sentence that matters most."""
    first = writer.write([pick.passage.evidence.quote for pick in picks], progress)
    kept = [
        (pick, draft) for pick, draft in zip(picks, first, strict=True) if _matters(pick, draft)
    ]
    cores = {
        place: pick.passage.core.of(pick.passage.post.text)
        for place, (pick, draft) in enumerate(kept)
        if not draft["checked"] and pick.passage.core != pick.passage.span
    }
    second = dict(zip(cores, writer.write(list(cores.values()), ignore_progress), strict=True))
    return [
        Clause(pick, _aspect(pick, draft), second.get(place, draft)["checked"])
        for place, (pick, draft) in enumerate(kept)
    ]


def _matters(pick: Pick, draft: Draft) -> bool:
    dismissed = bool(draft["answer"]) and not read_answer(draft["answer"])[1]
    return not dismissed or pick.passage.worth >= WORTH_KEEPING_ANYWAY


def _aspect(pick: Pick, draft: Draft) -> Aspect:
    """The language model is followed where the encoder allows its topic, or has none to speak of."""
    passage, (named, _) = pick.passage, read_answer(draft["answer"])
    unopposed = bool(draft["checked"]) and not passage.sure and named not in GRAVE
    against_mood = named is not None and named.section == "strengths" and passage.mood < BLEAK
    if not (named in passage.possible or unopposed) or (
        against_mood and named is not passage.aspect
    ):
        named = None
    unnamed = UNNAMED_STRENGTH if passage.mood > 0 else UNNAMED_DIFFICULTY
    return pick.role or named or passage.aspect or unnamed
