"""The only way to a client's posts: everything here is already narrowed by consent to care."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from uuid import UUID

from django.db.models import Exists, Model, OuterRef, Q, QuerySet
from django.shortcuts import get_object_or_404

from mhmonitor.accounts.access import require_role
from mhmonitor.accounts.models import Role, User
from mhmonitor.audit import services as audit
from mhmonitor.jobs.models import Job
from ml.timeline import Period
from timelines.coverage import Coverage
from timelines.models import (
    Client,
    Consent,
    EventRuling,
    Finding,
    Import,
    Label,
    Meanings,
    Post,
    Purpose,
    Review,
    Source,
)
from timelines.models.labels import LabelQuerySet
from timelines.models.posts import PostQuerySet


def with_rulings(findings: QuerySet[Finding]) -> QuerySet[Any]:
    """Add `dismissed` and `seen`, from clinicians' labels on the same words."""
    same_words = Label.objects.for_care().filter(
        post=OuterRef("post"), start__lt=OuterRef("end"), end__gt=OuterRef("start")
    )
    dismissals = same_words.filter(kind=Label.Kind.TOPIC, value=OuterRef("topic"), holds=False)
    return findings.annotate(
        dismissed=Exists(dismissals), seen=Exists(same_words.filter(kind=Label.Kind.SEEN))
    )


@dataclass(frozen=True)
class CareRecord:
    client: Client

    @property
    def posts(self) -> PostQuerySet:
        return Post.objects.filter(client=self.client).consented(Purpose.CARE)

    @property
    def reviews(self) -> QuerySet[Review]:
        return Review.objects.filter(client=self.client).select_related("reviewer").order_by("pk")

    @property
    def labels(self) -> LabelQuerySet:
        return Label.objects.for_care().filter(post__in=self.posts)

    @property
    def findings_and_dismissed(self) -> QuerySet[Any]:
        return with_rulings(Finding.objects.filter(post__in=self.posts))

    @property
    def findings(self) -> QuerySet[Any]:
        return self.findings_and_dismissed.filter(dismissed=False)

    @property
    def meanings(self) -> QuerySet[Meanings]:
        return Meanings.objects.filter(post__in=self.posts)

    @property
    def event_rulings(self) -> QuerySet[EventRuling]:
        consented = Q(post__in=self.posts) | Q(post=None) if self.has_consent else Q(pk=None)
        return EventRuling.objects.filter(consented, client=self.client)

    @property
    def imports(self) -> QuerySet[Import]:
        return Import.objects.filter(source__client=self.client)

    @property
    def jobs(self) -> QuerySet[Job]:
        return Job.objects.filter(client_id=self.client.pk)

    @property
    def sources(self) -> QuerySet[Source]:
        care = Consent.objects.in_force().filter(purpose=Purpose.CARE, sources=OuterRef("pk"))
        return self.client.sources.filter(Exists(care))

    @cached_property
    def consents(self) -> list[Consent]:
        return list(self.client.consents.in_force().order_by("purpose"))

    @property
    def purposes(self) -> list[Purpose]:
        return [p for p in Purpose if any(consent.purpose == p for consent in self.consents)]

    @property
    def has_consent(self) -> bool:
        return Purpose.CARE in self.purposes

    @cached_property
    def coverage(self) -> Coverage:
        consented: dict[int, list[Period]] = defaultdict(list)
        imported: dict[int, list[Period]] = defaultdict(list)
        for source, ranges in self.imports.exclude(covers=[]).values_list("source", "covers"):
            imported[source] += [Period(first, last) for first, last in ranges]
        care = self.client.consents.in_force().filter(purpose=Purpose.CARE, sources__in=imported)
        for source, first, last in care.values_list("sources", "posts_from", "posts_until"):
            consented[source].append(Period(first, last))
        return Coverage(consented, imported)


@dataclass(frozen=True)
class OpenRecord(CareRecord):
    """A record in the hands of someone on its care team. Holding one is the permission."""

    user: User

    def audit(self, action: str, on: Model | None = None) -> None:
        audit.record(action, user=self.user, client_id=self.client.pk, on=on)


def open_record(user: User, client_id: UUID) -> OpenRecord:
    """Another team's client is a 404, exactly like one that does not exist."""
    require_role(user, Role.CLINICIAN)
    return OpenRecord(get_object_or_404(Client.objects.on_caseload_of(user), pk=client_id), user)
