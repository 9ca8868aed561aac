from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser

from timelines.management.file_command import explaining


class Command(BaseCommand):
    help = "Rebuild the event classifiers from the shipped histories and any annotated timelines."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", type=Path, nargs="*", metavar="file", help="with gold.events")
        parser.add_argument("--output", type=Path, default=settings.DATA_DIR / "event-weights.json")
        parser.add_argument("--date-order", choices=["dmy", "mdy"], default="mdy")

    def handle(self, *args: Any, files: list[Path], output: Path, **given: Any) -> None:
        from ml.temporal.events.training import train_events

        with explaining(output):
            output.parent.mkdir(parents=True, exist_ok=True)
        report = train_events(
            output, files, extra_packs=settings.EVENT_PACKS, date_order=given["date_order"]
        )
        self.stdout.write(
            f"Trained on {report.keyword_sentences:,} sentences and {report.candidate_dates:,} "
            f"candidate dates.\nTo use the weights, set MHMONITOR_EVENT_WEIGHTS={output}"
        )
