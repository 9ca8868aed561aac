"""Has the language model write a sentence for each bundle, and keeps those that pass the check."""

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence

from ml.models import Models
from ml.runtime.language_model import Reply
from ml.runtime.local_model import LocalModel
from ml.summarise import prompts, tuned
from ml.summarise.checking import are_supported
from ml.summarise.selection import Bundle
from ml.summarise.summary import Draft
from ml.timeline import Progress

LAST_CLAUSE = re.compile(r"[,;] (?:and|but|though|then|which|while|\w+ing)\b[^,;]*$")
FEWEST_WORDS = 5


class Writer:
    def __init__(self, models: Models, earlier: Mapping[str, Draft]) -> None:
        self._models, self._earlier = models, earlier
        self.drafts: dict[str, Draft] = {}  # those of this summary, reused or new

    def write(self, bundles: Sequence[Bundle], progress: Progress) -> list[Draft]:
        keys = [self._key(bundle) for bundle in bundles]
        self.drafts |= {key: self._earlier[key] for key in keys if key in self._earlier}
        missing = {key: b for key, b in zip(keys, bundles, strict=True) if key not in self.drafts}
        if missing:
            progress(len(keys) - len(missing), len(keys))
            replies = list(self._replies(list(missing.values())))
            checked = self._checked(list(missing.values()), replies)
            for key, reply, sentence in zip(missing, replies, checked, strict=True):
                self.drafts[key] = Draft(answer=reply.text, checked=sentence)
        progress(len(keys), len(keys))
        return [self.drafts[key] for key in keys]

    def _key(self, bundle: Bundle) -> str:
        guess = bundle.aspect and bundle.aspect.word
        made_with = (self._models.names["writing"], self._models.names["checking"], prompts.VERSION)
        return hashlib.sha256(repr((made_with, guess, bundle.excerpts)).encode()).hexdigest()

    def _replies(self, bundles: Sequence[Bundle]) -> Iterator[Reply]:
        model = self._models.language_model
        adapter = tuned.writer_adapter(self._models.language_model_choice)
        asked = [prompts.note_prompt(b.excerpts, b.aspect, tuned=bool(adapter)) for b in bundles]
        return (
            model.replies(asked, adapter) if isinstance(model, LocalModel) else model.replies(asked)
        )

    def _checked(self, bundles: Sequence[Bundle], replies: Sequence[Reply]) -> list[str]:
        """A sentence most often goes wrong at its end, and checking costs less than rewriting."""
        versions = [_ever_shorter(reply) for reply in replies]
        passed = [""] * len(bundles)
        while claims := {
            n: claim for n, v in enumerate(versions) if not passed[n] and (claim := next(v, ""))
        }:
            pairs = [(bundles[n].excerpts, claim) for n, claim in claims.items()]
            for (n, claim), supported in zip(
                claims.items(), are_supported(pairs, self._models.nli), strict=True
            ):
                passed[n] = claim if supported else ""
        return passed


def _ever_shorter(reply: Reply) -> Iterator[str]:
    _, sentence = prompts.read_answer(reply.text)
    if sentence and reply.complete:
        yield sentence
    shorter = LAST_CLAUSE.sub(".", sentence)
    if shorter != sentence and len(shorter.split()) >= FEWEST_WORDS:
        yield shorter
