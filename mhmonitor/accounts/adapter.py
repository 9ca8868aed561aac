from allauth.account.adapter import DefaultAccountAdapter
from django.http import HttpRequest

from mhmonitor.accounts.models import User
from mhmonitor.audit import services as audit


class AccountAdapter(DefaultAccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return False

    def add_message(self, *args: object, **kwargs: object) -> None:
        """Signing in and out is plain to see without a banner."""

    def login(self, request: HttpRequest, user: User) -> None:
        super().login(request, user)
        audit.record("user.sign_in", user=user)
