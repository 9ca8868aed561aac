from typing import Any

from django.core.management import BaseCommand

from mhmonitor.running.installation import fetch_models


class Command(BaseCommand):
    help = "Download and convert the models now, rather than at their first use."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        fetch_models()
