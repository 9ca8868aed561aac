"""Turns each chosen passage into a clause. A failed check never loses the fact: it is quoted."""

from collections.abc import Sequence
from dataclasses import dataclass

from ml.summarise.aspects import GRAVE, UNNAMED_DIFFICULTY, UNNAMED_STRENGTH, Aspect
from ml.summarise.prompts import read_answer
from ml.summarise.selection import Pick
from ml.summarise.summary import Draft, Evidence
from ml.summarise.writing import Writer
from ml.timeline import Progress, ignore_progress

WORTH_QUOTING = 0.75
MOST_RETRIES = 4
BLEAK = -0.25  # a mood in which no strength is looked for


@dataclass(frozen=True)
class Clause:
    pick: Pick
    aspect: Aspect
    text: str  # empty if the passage has to be quoted

    @property
    def evidence(self) -> Evidence:
        return self.pick.passage.evidence if self.text else self.pick.passage.gist

    @property
    def words(self) -> int:
        return len((self.text or self.evidence.quote).split())


def write_clauses(picks: Sequence[Pick], writer: Writer, progress: Progress) -> list[Clause]:
    """The best of those that fail are tried again, from the one sentence that matters most."""
    first = writer.write([pick.passage.evidence.quote for pick in picks], progress)
    kept = [(p, draft) for p, draft in zip(picks, first, strict=True) if _matters(p, draft)]
    failed = [
        (place, pick.passage.core.of(pick.passage.post.text))
        for place, (pick, draft) in enumerate(kept)
        if not draft["checked"] and pick.passage.core != pick.passage.span
    ]
    cores = dict(failed[:MOST_RETRIES])
    second = dict(zip(cores, writer.write(list(cores.values()), ignore_progress), strict=True))
    return [
        Clause(pick, _aspect(pick, draft), second.get(place, draft)["checked"])
        for place, (pick, draft) in enumerate(kept)
    ]


def _matters(pick: Pick, draft: Draft) -> bool:
    """A slight passage needs the model to have seen something in it that holds."""
    return bool(draft["checked"] or pick.role) or pick.passage.worth >= WORTH_QUOTING


def _aspect(pick: Pick, draft: Draft) -> Aspect:
    """The language model's topic if it is credible, or else the encoder's if that is."""
    passage, (named, _) = pick.passage, read_answer(draft["answer"])

    def is_credible(aspect: Aspect) -> bool:
        own = aspect is passage.aspect
        if aspect.section == "strengths" and passage.mood < BLEAK and not (own and aspect is named):
            return False
        if aspect in GRAVE:
            return (own and passage.sure) or (aspect is named and aspect in passage.possible)
        return aspect in passage.possible or (bool(draft["checked"]) and not passage.sure)

    unnamed = UNNAMED_STRENGTH if passage.mood > 0 else UNNAMED_DIFFICULTY
    return pick.role or next((a for a in (named, passage.aspect) if a and is_credible(a)), unnamed)
