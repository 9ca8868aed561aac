from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails

from mhmonitor.accounts.models import Role, User


class SignedInRequest(HttpRequest):
    """What the middleware hands to every view that is not marked as public."""

    user: User
    htmx: HtmxDetails


def require_role(user: User, role: Role) -> None:
    if not user.has_role(role):
        raise PermissionDenied
