from typing import Any

from django.core.management import BaseCommand, CommandParser

from mhmonitor.accounts.services import invite_first_administrator
from mhmonitor.running import installation


class Command(BaseCommand):
    help = "Start the database, the workers and the web server on 127.0.0.1."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, port: int, **options: Any) -> None:
        installation.run(port, self.announce)

    def announce(self, address: str) -> None:
        self.stdout.write(self.way_in(address))
        self.stdout.write(f"mhmonitor is running at {address}/ (Ctrl-C stops it)")
        self.stdout.flush()

    def way_in(self, address: str) -> str:
        if path := invite_first_administrator():
            return f"Create the first administrator with this one-time link:\n  {address}{path}\n\n"
        return ""
