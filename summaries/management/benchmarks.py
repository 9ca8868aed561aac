"""Times our stages beside their yardsticks, in one run and with every model already loaded."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from time import perf_counter

from ml.analysis.analyser import analyse
from ml.analysis.sentences import split_sentences
from ml.errors import ExplainedError
from ml.runtime.hub import model_folder
from ml.summarise.summary import Draft, Summary
from ml.summarise.systems import Summariser, Variant
from ml.temporal.times import find_times
from ml.timeline import Post, ignore_progress
from timelines.file_analysis import AnalysedFile, analyse_exports
from timelines.importers import Export, Options
from timelines.installed_models import installed_models
from timelines.management.file_command import plain_posts

YARDSTICK_ENCODER = "sentence-transformers/all-mpnet-base-v2"
WARM_UP_POSTS, TIMELINE_POSTS, NEW_POSTS = 5, 40, 5

Timings = dict[str, float]  # in seconds; the others are measured against the first


@dataclass
class Benchmarks:
    export: Export
    options: Options

    def analysis(self) -> Timings:
        """Our whole analysis against a bare pass of the symptom-search paper's kind of encoder."""
        from sentence_transformers import SentenceTransformer

        encoder = SentenceTransformer(str(model_folder(YARDSTICK_ENCODER)), device="cpu")
        reader = installed_models().reader
        return self._over_all_posts(
            lambda some: list(analyse([post.text for post in some], reader)),
            "all-mpnet-base-v2",
            lambda some: encoder.encode(
                [s.of(p.text) for p in some for s in split_sentences(p.text)]
            ),
        )

    def times(self) -> Timings:
        try:
            from dateparser.search import search_dates
        except ImportError:
            raise ExplainedError(
                "This benchmark needs its yardstick: pip install dateparser"
            ) from None

        def search(post: Post) -> object:
            base = datetime.combine(post.day, post.posted_at.time())
            return search_dates(post.text, languages=["en"], settings={"RELATIVE_BASE": base})

        return self._over_all_posts(
            lambda some: [find_times(post.text, post.day) for post in some],
            "dateparser.search",
            lambda some: [search(post) for post in some],
        )

    def summary(self) -> Timings:
        """The first 40 posts. Only `grounded` is charged for analysing them and for its check."""
        file = self._analysed(TIMELINE_POSTS)
        summariser = Summariser(file.posts, file.events, installed_models())
        ours = self._first_summary
        return {"grounded": ours} | {n: summariser.timed(Variant(n))[1] for n in ("llama", "naive")}

    def update(self) -> Timings:
        """The same posts, when all but the last five have been summarised before."""
        count = min(TIMELINE_POSTS, len(self.export.posts))
        before, _ = self._summarise(max(count - NEW_POSTS, 1))
        _, seconds = self._summarise(count, before.drafts)
        return {"five new posts": seconds, "first summary": self._first_summary}

    def length(self) -> Timings:
        """The summary stage alone, since analysis is done once, at import."""
        counts = {"first 40 posts": TIMELINE_POSTS, "all posts": len(self.export.posts)}
        return {name: self._summarise(n, with_analysis=False)[1] for name, n in counts.items()}

    @cached_property
    def _first_summary(self) -> float:
        return self._summarise(TIMELINE_POSTS)[1]

    def _analysed(self, count: int) -> AnalysedFile:
        first = replace(self.export, posts=self.export.posts[:count])
        [file] = analyse_exports([first], self.options, ignore_progress)
        return file

    def _summarise(
        self, count: int, earlier: Mapping[str, Draft] | None = None, *, with_analysis: bool = True
    ) -> tuple[Summary, float]:
        clock = installed_models().working_clock
        started = clock()
        file = self._analysed(count)
        started = started if with_analysis else clock()
        summariser = Summariser(file.posts, file.events, installed_models(), earlier=earlier or {})
        return summariser.checked(Variant()), clock() - started

    def _over_all_posts(
        self,
        ours: Callable[[Sequence[Post]], object],
        name: str,
        yardstick: Callable[[Sequence[Post]], object],
    ) -> Timings:
        posts, timings = plain_posts(self.export, self.options), {}
        for who, work in {"mhmonitor": ours, name: yardstick}.items():
            work(posts[:WARM_UP_POSTS])
            started = perf_counter()
            work(posts)
            timings[who] = perf_counter() - started
        return timings


BENCHMARKS = {
    "analysis": Benchmarks.analysis,
    "times": Benchmarks.times,
    "summary": Benchmarks.summary,
    "update": Benchmarks.update,
    "length": Benchmarks.length,
}
