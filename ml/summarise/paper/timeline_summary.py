"""The second layer as the paper makes it: segments, and a TLDR of each (§3.3.1, §4.2)."""

from collections.abc import Sequence

from ml.analysis.changes import segments
from ml.runtime.language_model import LanguageModel
from ml.summarise.paper.asking import ask, chunks
from ml.summarise.summary import AnalysedPost
from ml.thvae.segments import Segment
from ml.timeline import Progress

TLDR = "Write a TLDR of these posts in two sentences, in the writer's own voice."
TLDR_TOKENS, CHUNK_TOKENS = 80, 900


def to_segments(posts: Sequence[AnalysedPost]) -> list[Segment]:
    """The encoder's key phrases stand in for any that were neither given nor extracted."""

    def phrases(post: AnalysedPost) -> list[str]:
        spans = post.key_phrases if post.given_phrases is None else post.given_phrases
        return [span.of(post.text) for span in spans]

    return [
        Segment("\n".join(p.text for p in posts[run]), [x for p in posts[run] for x in phrases(p)])
        for run in segments([post.change for post in posts])
    ]


def tldrs(timeline: Sequence[Segment], model: LanguageModel, progress: Progress) -> str:
    parts = [
        (chunk, [phrase for phrase in segment.key_phrases if phrase in chunk])
        for segment in timeline
        for chunk in chunks(model, segment.text.splitlines(), CHUNK_TOKENS)
    ]
    written = []
    for chunk, phrases in parts:
        focus = "".join(chunks(model, dict.fromkeys(phrases), CHUNK_TOKENS // 3)[:1])
        question = f"Key phrases:\n{focus}\n\n{TLDR} Focus on the key phrases." if focus else TLDR
        written.append(ask(model, f"Posts:\n{chunk}", question, TLDR_TOKENS))
        progress(len(written), len(parts))
    return " ".join(filter(None, written))
