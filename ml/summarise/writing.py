"""Has the language model write a clause for each passage, and keeps those that pass the check."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence

from ml.models import Models
from ml.runtime.language_model import Reply
from ml.runtime.local_model import LocalModel
from ml.summarise import prompts, tuned
from ml.summarise.checking import are_supported
from ml.summarise.summary import Draft
from ml.timeline import Progress


class Writer:
    def __init__(self, models: Models, earlier: Mapping[str, Draft]) -> None:
        self._models, self._earlier = models, earlier
        self.drafts: dict[str, Draft] = {}  # those of this summary, reused or new

    def write(self, excerpts: Sequence[str], progress: Progress) -> list[Draft]:
        keys = {excerpt: self._key(excerpt) for excerpt in excerpts}
        self.drafts |= {key: self._earlier[key] for key in keys.values() if key in self._earlier}
        if missing := [excerpt for excerpt, key in keys.items() if key not in self.drafts]:
            progress(len(keys) - len(missing), len(keys))
            replies = list(self._replies(missing))
            checked = self._checked(missing, replies)
            for excerpt, reply, clause in zip(missing, replies, checked, strict=True):
                self.drafts[keys[excerpt]] = Draft(answer=reply.text, checked=clause)
        progress(len(keys), len(keys))
        return [self.drafts[keys[excerpt]] for excerpt in excerpts]

    def _key(self, excerpt: str) -> str:
        made_with = (self._models.names["writing"], self._models.names["checking"], prompts.VERSION)
        return hashlib.sha256(repr((made_with, excerpt)).encode()).hexdigest()

    def _replies(self, excerpts: Sequence[str]) -> Iterator[Reply]:
        model = self._models.language_model
        adapter = tuned.writer_adapter(self._models.language_model_choice)
        asked = [prompts.clause_prompt(excerpt, tuned=bool(adapter)) for excerpt in excerpts]
        if isinstance(model, LocalModel):
            return model.replies(asked, adapter)
        return model.replies(asked)

    def _checked(self, excerpts: Sequence[str], replies: Sequence[Reply]) -> list[str]:
        clauses = [prompts.read_answer(r.text)[1] if r.complete else "" for r in replies]
        claims = [([e], clause) for e, clause in zip(excerpts, clauses, strict=True) if clause]
        verdicts = iter(are_supported(claims, self._models.nli) if claims else ())
        return [clause if clause and next(verdicts) else "" for clause in clauses]
