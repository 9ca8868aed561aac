from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from ml.analysis.bundle import Bundle
from timelines.management.file_command import explaining, progress_bar


class Command(BaseCommand):
    help = "Rebuild the analysis bundle from the written corpus and the public training sets."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("public_data", type=Path, help="holds goemotions/, lemotif/ and sad/")
        parser.add_argument("--output", type=Path, default=settings.DATA_DIR / "bundle.safetensors")

    def handle(self, *args: Any, public_data: Path, output: Path, **options: Any) -> None:
        from ml.analysis.reader import Reader
        from ml.analysis.training.public_data import public_posts
        from ml.analysis.training.recipe import build_bundle
        from ml.analysis.training.validation import held_out_scores

        try:
            with explaining(public_data):
                public = public_posts(public_data)
        except (KeyError, ValueError):
            raise CommandError(
                f"The files in {public_data} differ from the published ones."
            ) from None
        with explaining(output):
            output.parent.mkdir(parents=True, exist_ok=True)
        with progress_bar("Training") as progress:
            build_bundle(public, output, progress)
        for name, score in held_out_scores(Reader(Bundle(output))).items():
            self.stdout.write(f"{name:<26} {score:.2f}")
        self.stdout.write(f"To use it, set MHMONITOR_ANALYSIS_BUNDLE={output}")
