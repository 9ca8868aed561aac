from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser

from ml.symptom_search import queries
from timelines.installed_models import installed_models
from timelines.management.file_command import explaining, progress_bar, whole_number


class Command(BaseCommand):
    help = "Have the language model write the queries of rank_symptoms' generated methods."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--per-statement", type=whole_number(1), default=30)
        parser.add_argument("--statements", type=Path, default=queries.OUR_STATEMENTS)
        parser.add_argument("--queries", type=Path, default=settings.GENERATED_QUERIES)

    def handle(self, *args: Any, per_statement: int, **given: Any) -> None:
        statements, path = queries.read_statements(given["statements"]), given["queries"]
        model = installed_models().language_model
        with explaining(path), progress_bar("Writing queries") as progress:
            queries.generate(statements, per_statement, path, model, progress)
        self.stdout.write(f"The queries are in {path}.")
