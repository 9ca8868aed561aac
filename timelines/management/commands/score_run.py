import json
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from ml.symptom_search import trec
from ml.symptom_search.measures import score_run
from timelines.management.file_command import explaining


class Command(BaseCommand):
    help = "Score a TREC run against relevance judgements."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("run", type=Path)
        parser.add_argument("qrels", type=Path)
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, run: Path, qrels: Path, **options: Any) -> None:
        with explaining(run), run.open(encoding="utf-8-sig", errors="replace") as file:
            ranked = trec.read_run(file)
        with explaining(qrels), qrels.open(encoding="utf-8-sig", errors="replace") as file:
            judged = trec.read_qrels(file)
        scores = score_run(ranked, judged)
        table = "\n".join(f"{name:<12} {score:.3f}" for name, score in scores.items())
        self.stdout.write(json.dumps(scores) if options["json"] else table)
