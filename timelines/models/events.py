"""What a clinician said of an event."""

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from mhmonitor.accounts.models import User
from timelines.models.clients import Client
from timelines.models.findings import PerhapsSpanned


class EventRuling(PerhapsSpanned):
    """Confirms, re-dates or rejects the event told of in some words, or without words adds one.

    Events are assembled afresh from the posts, so a ruling finds its event again by those words.
    """

    client = models.ForeignKey(Client, models.CASCADE, related_name="+")
    type = models.CharField(max_length=60)
    found_on = models.DateField(null=True)  # tells apart two occurrences in one sentence

    holds = models.BooleanField()
    earliest = models.DateField(null=True)
    latest = models.DateField(null=True)
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta(PerhapsSpanned.Meta):
        constraints = [
            *PerhapsSpanned.Meta.constraints,
            models.CheckConstraint(
                name="event_has_both_dates_or_none",
                condition=Q(earliest=None, latest=None)
                | Q(earliest__isnull=False, latest__isnull=False, earliest__lte=F("latest")),
            ),
        ]
