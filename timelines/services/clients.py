from datetime import date

from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import TruncDate

from mhmonitor.accounts.access import require_role
from mhmonitor.accounts.models import Role, User
from timelines.models import Client, Post
from timelines.record import OpenRecord
from timelines.services.analysis import queue_analysis


@transaction.atomic
def add_client(
    user: User,
    *,
    name: str,
    timezone: str,
    birth_date: date | None = None,
    date_order: str = Client.DateOrder.MONTH_FIRST,
    care_team: QuerySet[User] | tuple[()] = (),
    invented: bool = False,
) -> OpenRecord:
    require_role(user, Role.CLINICIAN)
    client = Client.objects.create(
        name=name,
        timezone=timezone,
        birth_date=birth_date,
        date_order=date_order,
        invented=invented,
    )
    client.care_team.set([user, *care_team])
    record = OpenRecord(client, user)
    record.audit("client.add")
    return record


@transaction.atomic
def update_client(
    record: OpenRecord,
    *,
    name: str,
    timezone: str,
    birth_date: date | None,
    date_order: str,
    care_team: QuerySet[User],
) -> None:
    client = record.client
    moved = client.timezone != timezone
    client.name, client.timezone = name, timezone
    client.birth_date, client.date_order = birth_date, date_order
    client.save()
    client.care_team.set([record.user, *care_team])
    if moved:
        timed = Post.objects.filter(client=client, has_time=True)
        timed.update(day=TruncDate(F("posted_at"), tzinfo=client.zone))
    record.audit("client.update")
    queue_analysis(client)
