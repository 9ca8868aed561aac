"""What annotators made of a timeline: summaries, and highlights in its posts."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from ml.metrics.cases import Case
from ml.timeline import Post, Span


@dataclass(frozen=True)
class PhraseExample:
    text: str
    phrases: Sequence[Span]


@dataclass(frozen=True)
class Highlight:
    annotator: str
    post: str
    span: Span


@dataclass(frozen=True)
class Gold:
    summaries: Sequence[str] = field(default_factory=list)
    highlights: Sequence[Highlight] = field(default_factory=list)

    def case(self, posts: Sequence[Post]) -> Case:
        places = {post.id: place for place, post in enumerate(posts)}
        marked: dict[str, dict[int, list[Span]]] = defaultdict(lambda: defaultdict(list))
        for highlight in self.highlights:
            if highlight.post in places:
                marked[highlight.annotator][places[highlight.post]].append(highlight.span)
        return Case([post.text for post in posts], self.summaries, list(marked.values()))

    def phrase_examples(self, posts: Sequence[Post]) -> list[PhraseExample]:
        """The first annotator's, since several would mark the same words twice."""
        marked = next(iter(self.case(posts).highlights), {})
        return [PhraseExample(posts[place].text, sorted(spans)) for place, spans in marked.items()]
