import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser

from ml.analysis.sentences import split_sentences
from ml.symptom_search import queries, ranking, trec
from timelines.importers import Options
from timelines.installed_models import installed_models
from timelines.management.file_command import (
    FileCommand,
    explaining,
    import_options,
    progress_bar,
    read_files,
    whole_number,
)

DEFAULT_METHOD = "classifier"


class Command(FileCommand):
    help = "Rank sentences for each of the 21 symptoms and print a TREC run."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", type=Path, nargs="+", metavar="file", help="TREC or posts")
        methods = [DEFAULT_METHOD, *ranking.PAPER_RUNS]
        parser.add_argument("--method", choices=methods, default=DEFAULT_METHOD)
        parser.add_argument("--top", type=whole_number(1), default=1000)
        parser.add_argument("--encoder", help="a hub name or folder, instead of the method's own")
        parser.add_argument("--statements", type=Path, default=queries.OUR_STATEMENTS)
        parser.add_argument("--queries", type=Path, default=settings.GENERATED_QUERIES)
        super().add_arguments(parser)

    def handle(self, *args: Any, files: list[Path], method: str, top: int, **given: Any) -> None:
        documents = _documents(files, import_options(given))
        if run := ranking.PAPER_RUNS.get(method):
            sets = [queries.read_statements(given["statements"])] if run.statements else []
            sets += [queries.read_generated(given["queries"])] if run.generated else []
            asked = {symptom: [q for each in sets for q in each[symptom]] for symptom in sets[0]}
            encoder = given["encoder"] or run.encoder
            rankings = ranking.rank_by_similarity(documents, asked, encoder, top)
        elif given["encoder"]:
            raise CommandError("--encoder goes with one of the paper's methods.")
        else:
            rankings = ranking.rank_by_classifier(documents, installed_models().reader, top)
        self.say("\n".join(trec.run_lines(rankings, method)))


def _documents(files: list[Path], options: Options) -> Iterator[trec.Document]:
    collections = {path: _is_collection(path) for path in files}  # A missing file fails at once.
    with progress_bar("Ranking") as progress:
        for number, path in enumerate(files, 1):
            if collections[path]:
                with explaining(path), path.open(encoding="utf-8-sig", errors="replace") as file:
                    yield from trec.read_collection(file)
            else:
                yield from _sentences(path, number, options)
            progress(number, len(files))


def _is_collection(path: Path) -> bool:
    with explaining(path), path.open("rb") as file:
        return trec.is_collection(file.read(1000))


def _sentences(path: Path, number: int, options: Options) -> Iterator[trec.Document]:
    """Each is named `file_post_start`: the file's place, the post's id and the offset in it."""
    [export] = read_files([path], options)
    for post in export.posts:
        name = re.sub(r'[\s,;"]', "-", post.id)
        for span in split_sentences(post.text):
            yield trec.Document(f"{number}_{name}_{span.start}", span.of(post.text))
