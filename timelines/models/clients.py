"""Whose posts these are, and what they have agreed to."""

import hashlib
import uuid
from datetime import date
from typing import Self
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Lower, Now
from django.urls import reverse
from django.utils import timezone

from mhmonitor.accounts.models import User


class Corpus(models.Model):
    """A research collection. Its data agreement stands in for its subjects' own consent."""

    name = models.CharField(max_length=100, unique=True)
    data_agreement = models.TextField()


class ClientQuerySet(models.QuerySet["Client"]):
    def on_caseload_of(self, user: User) -> Self:
        return self.filter(care_team=user, corpus=None) if user.is_clinician else self.none()


class Client(models.Model):
    class DateOrder(models.TextChoices):
        DAY_FIRST = "dmy", "Day first: 3/4 is 3 April"
        MONTH_FIRST = "mdy", "Month first: 3/4 is March 4"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(max_length=100)
    timezone = models.CharField("time zone", max_length=64)
    birth_date = models.DateField(null=True, blank=True)
    date_order = models.CharField(max_length=3, choices=DateOrder, default=DateOrder.MONTH_FIRST)
    care_team = models.ManyToManyField(User, related_name="+")
    corpus = models.ForeignKey(Corpus, models.PROTECT, null=True, related_name="subjects")
    invented = models.BooleanField(default=False)

    objects = ClientQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("client", args=[self.pk])

    @property
    def pseudonym(self) -> str:
        """For studies. It does not give away the id in the addresses of the client's pages."""
        return f"Subject {hashlib.sha256(self.id.bytes).hexdigest()[:10].upper()}"

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def today(self) -> date:
        return timezone.localdate(timezone=self.zone)


class Source(models.Model):
    """One account or diary of one client."""

    client = models.ForeignKey(Client, models.CASCADE, related_name="sources")
    name = models.CharField(max_length=100)
    account_id = models.CharField(max_length=200, blank=True)  # the platform's, if it has one

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint("client", Lower("name"), name="one_source_a_name")]

    def __str__(self) -> str:
        return self.name


class Purpose(models.TextChoices):
    CARE = "care", "Care"
    RESEARCH = "research", "Research"
    TRAINING = "training", "Training models"


class ConsentQuerySet(models.QuerySet["Consent"]):
    def in_force(self) -> Self:
        unexpired = Q(expires_at=None) | Q(expires_at__gt=Now())
        return self.filter(unexpired, granted_at__lte=Now(), withdrawn_at=None)


class Consent(models.Model):
    """Which posts may be used for one purpose, and for how long. Only withdrawal changes it."""

    client = models.ForeignKey(Client, models.CASCADE, related_name="consents")
    purpose = models.CharField(max_length=10, choices=Purpose)
    sources = models.ManyToManyField(Source, related_name="consents")
    posts_from = models.DateField(null=True)
    posts_until = models.DateField(null=True)

    granted_at = models.DateTimeField()
    expires_at = models.DateTimeField(null=True)
    withdrawn_at = models.DateTimeField(null=True)
    recorded_by = models.ForeignKey(User, models.PROTECT, related_name="+")

    objects = ConsentQuerySet.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="ordered_window", condition=Q(posts_from__lte=F("posts_until"))
            ),
            models.CheckConstraint(
                name="expires_later", condition=Q(granted_at__lt=F("expires_at"))
            ),
        ]
