"""A clinician's clients, with what has happened since each was last looked at."""

from collections.abc import Sequence
from datetime import timedelta
from operator import attrgetter
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import Count, Exists, F, Max, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Lower, Now

from mhmonitor.accounts.models import User
from mhmonitor.jobs.models import Job
from ml.analysis.topics import ALWAYS_QUOTED
from timelines.models import Client, Consent, Finding, Import, Post, Purpose, Review
from timelines.record import with_rulings

CLIENTS_PER_PAGE = 25
EXPIRY_NOTICE = timedelta(30)
# Each puts first those who most need attention.
COLUMNS = {
    "name": "Client",
    "unseen": "Safety statements",
    "new": "New posts",
    "last_post": "Last post",
    "last_import": "Last import",
    "last_review": "Last review",
    "consent_ends": "Consent",
}
STORED_ORDERS = {
    "last_import": [F("last_import").asc(nulls_first=True)],
    "last_review": [F("last_review").asc(nulls_first=True)],
    "consent_ends": [F("has_consent").asc(), F("consent_ends").asc(nulls_last=True)],
}


def caseload_page(user: User, search: str, order: str, number: str | None) -> "Page[Any]":
    """One page of the user's clients, each with the figures of its row."""
    clients: Any = _with_dates(Client.objects.on_caseload_of(user))
    for word in search.split():
        clients = clients.filter(name__icontains=word)
    clients = clients.order_by(*STORED_ORDERS.get(order, []), Lower("name"), "pk")
    counted_first = order in ("unseen", "new", "last_post")
    if counted_first:
        _add_counts(clients := list(clients))
        if order == "last_post":
            clients.sort(key=lambda client: (client.last_post is not None, client.last_post))
        else:
            clients.sort(key=attrgetter(order), reverse=True)
    page: Page[Any] = Paginator(clients, CLIENTS_PER_PAGE).get_page(number)
    if not counted_first:
        _add_counts(page)
    return page


def _with_dates(clients: QuerySet[Client]) -> QuerySet[Any]:
    jobs = Job.objects.filter(client_id=OuterRef("pk"))
    care = Consent.objects.in_force().filter(purpose=Purpose.CARE)
    renewal = care.filter(
        Q(expires_at=None) | Q(expires_at__gt=OuterRef("expires_at")),
        Q(posts_from=None) | Q(posts_from__lte=OuterRef("posts_from")),
        Q(posts_until=None) | Q(posts_until__gte=OuterRef("posts_until")),
        client=OuterRef("client"),
        sources=OuterRef("sources"),
    )
    ending = care.filter(~Exists(renewal), client=OuterRef("pk"), expires_at__isnull=False)
    imports = Import.objects.filter(source__client=OuterRef("pk"), state=Import.State.PUBLISHED)
    reviews = Review.objects.filter(client=OuterRef("pk"))
    dated: QuerySet[Any] = clients.annotate(
        has_consent=Exists(care.filter(client=OuterRef("pk"))),
        consent_ends=Subquery(ending.order_by("expires_at").values("expires_at")[:1]),
        ends_soon=Q(consent_ends__lte=Now() + EXPIRY_NOTICE),
        last_import=Subquery(imports.order_by("-created_at").values("created_at")[:1]),
        last_review=Subquery(reviews.order_by("-created_at").values("created_at")[:1]),
        busy=Exists(jobs.filter(state__in=[Job.State.QUEUED, Job.State.RUNNING])),
        failed=Exists(jobs.filter(state=Job.State.FAILED)),
    )
    return dated


def _add_counts(clients: Sequence[Any]) -> None:
    posts = Post.objects.filter(client__in=[c.pk for c in clients]).consented(Purpose.CARE)
    totals = posts.values_list("client").annotate(
        new=Count("pk") - Count("reviewed"), unread=Count("pk") - Count("analysis"), last=Max("day")
    )
    written = {client: figures for client, *figures in totals}
    statements = Finding.objects.filter(post__in=posts, topic__in=ALWAYS_QUOTED)
    unseen = with_rulings(statements).filter(dismissed=False, seen=False)
    alerts = dict(unseen.values_list("post__client").annotate(Count("post", distinct=True)))
    for client in clients:
        client.new, client.unread, client.last_post = written.get(client.pk, (0, 0, None))
        client.unseen = alerts.get(client.pk, 0)
