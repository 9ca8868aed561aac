from collections import defaultdict
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management import CommandParser
from rich.console import Console
from rich.table import Table as TerminalTable

from evaluation.tables import tables
from ml.metrics.presets import DEFAULT_PRESET, PRESETS
from ml.metrics.registry import Scores
from ml.metrics.rendering import as_csv, as_data, as_latex
from ml.metrics.scoring import Scorer
from ml.metrics.tables import Cell, Table
from ml.summarise.systems import TRAINED_SYSTEMS, VARIANTS, Summariser
from summaries.management.research import add_examples_option, read_examples, saved_checkpoints
from timelines.file_analysis import analyse_exports
from timelines.importers.gold import read_gold
from timelines.installed_models import installed_models
from timelines.management.file_command import (
    FileCommand,
    explaining,
    import_options,
    progress_bar,
    read_files,
)


class Command(FileCommand):
    help = "Score systems by the paper's automatic metrics, against each file's gold."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", type=Path, nargs="+", metavar="file")
        parser.add_argument(
            "--systems", nargs="+", choices=VARIANTS, help="default: all that can run"
        )
        parser.add_argument("--models", choices=PRESETS, default=DEFAULT_PRESET, help="for scoring")
        add_examples_option(parser)
        form = parser.add_mutually_exclusive_group()
        form.add_argument("--json", action="store_true", help="also gives each raw summary")
        form.add_argument("--csv", action="store_true")
        form.add_argument("--latex", action="store_true")
        super().add_arguments(parser)

    def handle(self, *args: Any, files: list[Path], **given: Any) -> None:
        options, checkpoints = import_options(given), saved_checkpoints()
        untrained = set(TRAINED_SYSTEMS) - checkpoints.keys()
        runnable = [name for name, variant in VARIANTS.items() if variant.system not in untrained]
        names = list(dict.fromkeys(given["systems"] or runnable))
        for name in names:
            VARIANTS[name].require(checkpoints)
        exports, examples, golds = (
            read_files(files, options),
            read_examples(given["examples"], options),
            [],
        )
        for path, export in zip(files, exports, strict=True):
            with explaining(path):
                golds.append(read_gold(export))

        scorer = Scorer(PRESETS[given["models"]])
        summaries: list[dict[str, object]] = []
        results: dict[str, dict[str, Scores]] = defaultdict(dict)
        with progress_bar("Evaluating") as progress:
            analysed = analyse_exports(exports, options, lambda *_: None)
            for place, (path, file, gold) in enumerate(zip(files, analysed, golds, strict=True)):
                summariser = Summariser(
                    file.posts, file.events, installed_models(), checkpoints, examples
                )
                for name in names:
                    progress(len(summaries), len(files) * len(names))
                    raw, seconds = summariser.timed(VARIANTS[name])
                    scores = scorer.score(gold.case(file.posts), raw) | {"seconds": seconds}
                    results[name][str(place)] = scores
                    summaries.append(
                        {"file": str(path), "system": name, "raw": asdict(raw), "scores": scores}
                    )

        made = tables(results, scorer.models)
        if given["json"]:
            self.say_json(
                {name: as_data(table) for name, table in made.items()} | {"summaries": summaries}
            )
        elif given["csv"]:
            first, *others = map(as_csv, made.values())
            self.stdout.write("".join([first, *(rows.partition("\n")[2] for rows in others)]))
        elif given["latex"]:
            self.stdout.write("\n".join(map(as_latex, made.values())))
        else:
            for table in made.values():
                Console(markup=False, highlight=False).print(_for_terminal(table))


def _for_terminal(table: Table) -> TerminalTable:
    def words(cell: Cell | None, decimals: int) -> str:
        if not cell:
            return "–"
        lines = [f"{cell.mean:.{decimals}f}"]
        if cell.interval:
            lines.append(" to ".join(f"{end:.{decimals}f}" for end in cell.interval))
        if cell.against_reference and cell.against_reference.p_value is not None:
            lines.append(f"p = {cell.against_reference.p_value:.3f}")
        return "\n".join(lines)

    caption = f"95% intervals; p against {table.reference}. {table.models.description}."
    shown = TerminalTable(
        "Metric", *table.systems, title=table.title, caption=caption, show_lines=True
    )
    for row in table.rows:
        shown.add_row(row.metric.name, *(words(cell, row.metric.decimals) for cell in row.cells))
    return shown
