"""What a summary is scored against."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ml.errors import ExplainedError
from ml.timeline import Span

Highlights = Mapping[int, Sequence[Span]]  # one annotator's, by the post's place in the case


@dataclass(frozen=True)
class Case:
    """One timeline and its annotations."""

    posts: Sequence[str]  # in order of time
    gold_summaries: Sequence[str] = ()
    highlights: Sequence[Highlights] = ()

    def __post_init__(self) -> None:
        for highlights in self.highlights:
            for place, spans in highlights.items():
                if not 0 <= place < len(self.posts):
                    raise ExplainedError("A highlight names a post that is not in the timeline.")
                if not all(0 <= span.start < span.end <= len(self.posts[place]) for span in spans):
                    raise ExplainedError(f"A highlight is empty or lies outside post {place + 1}.")
