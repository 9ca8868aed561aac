import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser


class Command(BaseCommand):
    help = "Score the joint model of event dates beside the paper's baselines and oracle."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", type=Path, nargs="*", metavar="file", help="with gold.events")
        parser.add_argument("--weights", type=Path, help="score these instead of cross-validating")
        parser.add_argument("--date-order", choices=["dmy", "mdy"], default="mdy")
        parser.add_argument("--json", action="store_true", help="also gives each type's scores")

    def handle(self, *args: Any, files: list[Path], weights: Path | None, **given: Any) -> None:
        from ml.temporal.events.training import evaluate_events

        scores = evaluate_events(
            files, weights=weights, extra_packs=settings.EVENT_PACKS, date_order=given["date_order"]
        )
        if given["json"]:
            self.stdout.write(json.dumps([asdict(score) | {"f1": score.f1} for score in scores]))
            return
        self.stdout.write(f"{'':<24}{'precision':>10}{'recall':>8}{'F1':>6}")
        for score in scores:
            if score.type is None:
                self.stdout.write(
                    f"{score.system:<24}{score.precision:10.2f}{score.recall:8.2f}{score.f1:6.2f}"
                )
