"""The first stage: from one post to its mentions of events."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from ml.temporal.events.keywords import Vocabulary
from ml.temporal.events.maxent import Classifiers
from ml.temporal.events.mention import Candidate, Mention
from ml.temporal.events.pack_files import SHIPPED_PACKS, Form, files_of, read_packs
from ml.temporal.events.reading import KeywordCase, read_post
from ml.temporal.times import TimeExpression
from ml.timeline import Post

SHIPPED = Path(__file__).parent / "weights.json"
RULES_VERSION = 2  # Raise this when a change of code alters what is found in a post.


class EventFinder:
    """Finds mentions of the shipped packs' events, and of those in `extra_packs`.

    - `version` changes whenever stored mentions go out of date.
    - `names` maps each event type to its name for people, in the packs' order.
    - `treatments` maps the type that starts a treatment to the type that ends it.
    """

    def __init__(self, extra_packs: Sequence[Path] = (), weights: Path = SHIPPED) -> None:
        paths = [*SHIPPED_PACKS, *extra_packs]
        packs = read_packs(paths)
        self._vocabulary = Vocabulary(packs)
        self._classifiers = Classifiers.read(weights)
        self.version = _fingerprint([*(file for pack in paths for file in files_of(pack)), weights])
        self.names = {key: each.name for key, each in packs.types.items()}
        self.treatments = {key: each.ended_by for key, each in packs.types.items() if each.ended_by}

    def mentions(self, post: Post, times: Sequence[TimeExpression]) -> list[Mention]:
        """The post's mentions in text order, given what `find_times` found in it."""
        return [judge(case, self._classifiers) for case in read_post(post, times, self._vocabulary)]


def judge(case: KeywordCase, classifiers: Classifiers) -> Mention:
    keyword = case.keyword
    relation = classifiers.constraint.probabilities(case.features)
    if case.ruled_out:
        relation = dict.fromkeys(relation, 0.0)
    candidates = tuple(
        Candidate(
            date.period,
            round(classifiers.date.probabilities(date.features)["true"], 3),
            date.source,
            date.sentence,
        )
        for date in case.dates
        if not case.ruled_out
    )
    return Mention(
        keyword.type.key,
        case.sentence,
        before=round(relation["before"], 3),
        after=round(relation["after"], 3),
        candidates=candidates,
        hint=keyword.form is Form.HINT or keyword.loose,
        unplaced=case.unplaced,
        contested=keyword.contested,
        adrift=keyword.adrift,
        pack=keyword.type.pack,
        topic=keyword.type.topic,
        spacing_days=keyword.type.spacing_days,
    )


def _fingerprint(paths: Sequence[Path]) -> str:
    digest = hashlib.sha256(str(RULES_VERSION).encode())
    for path in paths:
        digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:16]
