import hashlib
import secrets
from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone

from mhmonitor.accounts.access import require_role
from mhmonitor.accounts.models import Invitation, Role, User
from mhmonitor.audit import services as audit

INVITATION_LIFE = timedelta(days=3)


@transaction.atomic
def invite_first_administrator() -> str | None:
    """The path of a new link while nobody has an account. Earlier links stop working."""
    Invitation.objects.filter(invited_by=None).delete()
    return None if User.objects.exists() else _new_link([Role.ADMINISTRATOR], None)


@transaction.atomic
def invite(user: User, roles: Iterable[str]) -> str:
    require_role(user, Role.ADMINISTRATOR)
    audit.record("user.invite", user=user)
    return _new_link(roles, user)


def open_invitations(token: str) -> QuerySet[Invitation]:
    return Invitation.objects.filter(token_hash=_hash(token), expires_at__gt=timezone.now())


@transaction.atomic
def accept_invitation(
    token: str, *, name: str, email: str, password: str, works_alone: bool = False
) -> User:
    invitation = get_object_or_404(open_invitations(token).select_for_update())
    roles = invitation.roles
    if works_alone and invitation.invited_by is None:
        roles = [*roles, Role.CLINICIAN]
    user = User(name=name, email=email.lower(), roles=roles)
    user.set_password(password)
    user.save()
    invitation.delete()
    audit.record("user.join", user=user)
    return user


def _new_link(roles: Iterable[str], inviter: User | None) -> str:
    token = secrets.token_urlsafe(32)
    Invitation.objects.create(
        token_hash=_hash(token),
        roles=list(roles),
        invited_by=inviter,
        expires_at=timezone.now() + INVITATION_LIFE,
    )
    return reverse("join", args=[token])


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
