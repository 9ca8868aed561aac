from datetime import date

from django.db import transaction
from django.db.models import DateTimeField, F, Func, QuerySet, Value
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
    old_zone = client.timezone
    client.name, client.timezone = name, timezone
    client.birth_date, client.date_order = birth_date, date_order
    client.save()
    client.care_team.set([record.user, *care_team])
    if old_zone != timezone:
        _move_posts(client, old_zone)
    record.audit("client.update")
    queue_analysis(client)


def _move_posts(client: Client, old_zone: str) -> None:
    """An instant may fall on another day. Any other post keeps the day and time that it gave."""

    def at_zone(zone: str, moment: F | Func) -> Func:
        return Func(Value(zone), moment, function="timezone", output_field=DateTimeField())

    posts, instant = Post.objects.filter(client=client), Post.Precision.INSTANT
    posts.filter(precision=instant).update(day=TruncDate("posted_at", tzinfo=client.zone))
    same_clock = at_zone(client.timezone, at_zone(old_zone, F("posted_at")))
    posts.exclude(precision=instant).update(posted_at=same_clock)
