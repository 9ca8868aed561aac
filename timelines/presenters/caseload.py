from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import Count, Exists, Max, OuterRef, Subquery

from mhmonitor.accounts.models import User
from mhmonitor.jobs.models import Job
from ml.analysis.topics import ALWAYS_QUOTED
from timelines.models import Client, Consent, Finding, Import, Post, Purpose
from timelines.record import with_rulings

CLIENTS_PER_PAGE = 25


def caseload_page(user: User, number: str | None) -> "Page[Any]":
    """One page of the user's clients, each with the figures of its row."""
    jobs = Job.objects.filter(client_id=OuterRef("pk"))
    care = Consent.objects.in_force().filter(client=OuterRef("pk"), purpose=Purpose.CARE)
    imports = Import.objects.filter(source__client=OuterRef("pk"), state=Import.State.PUBLISHED)
    clients = Client.objects.on_caseload_of(user).annotate(
        has_consent=Exists(care),
        last_import=Subquery(imports.order_by("-created_at").values("created_at")[:1]),
        busy=Exists(jobs.filter(state__in=[Job.State.QUEUED, Job.State.RUNNING])),
        failed=Exists(jobs.filter(state=Job.State.FAILED)),
    )
    page: Page[Any] = Paginator(clients.order_by("name", "pk"), CLIENTS_PER_PAGE).get_page(number)

    posts = Post.objects.filter(client__in=[client.pk for client in page]).consented(Purpose.CARE)
    totals = posts.values_list("client").annotate(Count("pk"), Count("analysis"), Max("day"))
    written = {client: (count, count - read, last) for client, count, read, last in totals}
    statements = Finding.objects.filter(post__in=posts, topic__in=ALWAYS_QUOTED)
    unseen = with_rulings(statements).filter(dismissed=False, seen=False)
    alerts = dict(unseen.values_list("post__client").annotate(Count("post", distinct=True)))
    for client in page:
        client.posts, client.unread, client.last_post = written.get(client.pk, (0, 0, None))
        client.unseen = alerts.get(client.pk, 0)
    return page
