from django.conf import settings
from django.core.management import CommandError

from mhmonitor.demo.seed import seed
from mhmonitor.management.commands import serve


class Command(serve.Command):
    help = "Like serve, in a folder of its own, with invented clients and an account for each role."

    def way_in(self, address: str) -> str:
        if not settings.DEMO:
            raise CommandError("Start the demo with `mhmonitor demo`.")
        rows = [f"  {role.label:<14} {email:<28} {password}" for role, email, password in seed()]
        return "\n".join(["Every client in the demo is invented. Sign in as:", *rows, "\n"])
