from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from ml.runtime.nli import EntailmentModel
from ml.summarise import tuned
from ml.summarise.training import examples
from timelines.management.file_command import explaining, progress_bar


class Command(BaseCommand):
    help = "Rebuild the writer's or the checker's adapter from the written case notes."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("model", choices=["writer", "checker"])
        parser.add_argument("output", type=Path)

    def handle(self, *args: Any, model: str, output: Path, **options: Any) -> None:
        from ml.summarise.training.checker import checker_scores, train_checker
        from ml.summarise.training.writer import train_writer

        with explaining(output):
            output.touch()  # A bad path should not be found out after an hour.
        with progress_bar("Training") as progress:
            if model == "writer":
                train_writer(examples.training_examples(), tuned.WRITER, output, progress)
                return
            train_checker(examples.training_examples(), tuned.CHECKER, output, progress)
        nli = EntailmentModel(tuned.CHECKER, output)
        for name, share in checker_scores(examples.held_out_examples(), nli).items():
            self.stdout.write(f"{name:<14} {share:.2f}")
