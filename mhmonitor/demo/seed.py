"""Fills the demo through the same services as the pages."""

import json
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.files.base import ContentFile
from django.db import transaction

from mhmonitor.accounts.models import Role, User
from mhmonitor.environment import generated_secret
from ml.errors import ExplainedError
from ml.timeline import Period
from timelines.models import Client, Purpose, Timeline
from timelines.services.clients import add_client
from timelines.services.consent import record_consent
from timelines.services.importing import run_import, start_import
from timelines.studies import freeze_timeline

CLIENTS = Path(__file__).with_name("clients")


@transaction.atomic
def seed() -> list[tuple[Role, str, str]]:
    """Create whatever is missing. Returns each role with its e-mail address and password."""
    accounts = [(role, *_account(role)) for role in Role]
    if not Client.objects.exists():
        clinician = User.objects.get(email=_email(Role.CLINICIAN))
        for path in sorted(CLIENTS.glob("*.json")):
            add_invented_client(clinician, json.loads(path.read_bytes()))
    if not Timeline.objects.exists():
        lead = User.objects.get(email=_email(Role.STUDY_LEAD))
        for client in Client.objects.filter(invented=True):
            with suppress(ExplainedError):  # Someone may have tried out withdrawing its consent.
                freeze_timeline(lead, client, "All posts", Timeline.Use.PRACTICE, Period())
    return accounts


def add_invented_client(clinician: User, story: dict[str, Any]) -> Client:
    """The story's posts are dated back from today."""
    record = add_client(
        clinician,
        name=story["name"],
        timezone=story["timezone"],
        birth_date=date.fromisoformat(story["birth_date"]),
        invented=True,
    )
    today = record.client.today
    record_consent(record, purposes=Purpose.values, granted_on=today, new_source=story["source"])
    posts = [
        {"posted_at": f"{today - timedelta(post['days_ago'])}T{post['time']}", "text": post["text"]}
        for post in story["posts"]
    ]
    file = ContentFile(json.dumps({"posts": posts}).encode(), "posts.json")
    upload = start_import(record, source=record.sources.get(), file=file, complete_until=today)
    run_import(upload, record.jobs.get())  # now, so that its posts can go into a timeline
    return record.client


def _email(role: Role) -> str:
    return f"{role.replace('_', '-')}@demo.example"


def _account(role: Role) -> tuple[str, str]:
    # Kept in the private data folder, so that a restart can print it again.
    password = generated_secret(settings.DATA_DIR / "passwords" / role)[:16]
    user, created = User.objects.get_or_create(
        email=_email(role), defaults={"name": f"Demo {role.label.lower()}", "roles": [role]}
    )
    if created:
        user.set_password(password)
        user.save()
    return user.email, password
