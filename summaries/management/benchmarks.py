"""Times our stages beside their yardsticks, in one run and with every model already loaded."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime

from ml.analysis.analyser import analyse
from ml.analysis.sentences import split_sentences
from ml.errors import ExplainedError
from ml.models import Models
from ml.runtime.hub import model_folder
from ml.temporal.times import find_times
from ml.timeline import Post

YARDSTICK_ENCODER = "sentence-transformers/all-mpnet-base-v2"
WARM_UP_POSTS = 5

Work = Callable[[Sequence[Post]], object]


@dataclass(frozen=True)
class Comparison:
    sentences: int
    seconds: float
    yardstick: str
    yardstick_seconds: float


def analysis(posts: Sequence[Post], models: Models) -> Comparison:
    """Our whole analysis against a bare pass of the symptom-search paper's kind of encoder."""
    from sentence_transformers import SentenceTransformer

    encoder = SentenceTransformer(str(model_folder(YARDSTICK_ENCODER)), device="cpu")
    return _compare(
        posts,
        lambda some: list(analyse([post.text for post in some], models.reader)),
        "all-mpnet-base-v2",
        lambda some: encoder.encode(_sentences(some)),
    )


def times(posts: Sequence[Post], models: Models) -> Comparison:
    try:
        from dateparser.search import search_dates
    except ImportError:
        raise ExplainedError("This benchmark needs its yardstick: pip install dateparser") from None

    def search(post: Post) -> object:
        base = datetime.combine(post.day, post.posted_at.time())
        return search_dates(post.text, languages=["en"], settings={"RELATIVE_BASE": base})

    return _compare(
        posts,
        lambda some: [find_times(post.text, post.day) for post in some],
        "dateparser.search",
        lambda some: [search(post) for post in some],
    )


BENCHMARKS = {"analysis": analysis, "times": times}


def _compare(posts: Sequence[Post], ours: Work, name: str, yardstick: Work) -> Comparison:
    def seconds(work: Work) -> float:
        work(posts[:WARM_UP_POSTS])
        started = time.perf_counter()
        work(posts)
        return time.perf_counter() - started

    return Comparison(len(_sentences(posts)), seconds(ours), name, seconds(yardstick))


def _sentences(posts: Sequence[Post]) -> list[str]:
    return [span.of(post.text) for post in posts for span in split_sentences(post.text)]
