"""The events page, and the quotes and choices behind one event."""

import calendar
from collections import defaultdict
from datetime import date
from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from ml.temporal.times import describe_range
from timelines.events import RecordedEvent, recorded_events
from timelines.importers.export import YEARS
from timelines.installed_models import installed_models
from timelines.presenters.event_lanes import event_lanes
from timelines.presenters.posts import PostCard, post_cards
from timelines.services import events as services
from timelines.views.base import ClientPage, client_view

MOST_POSTS_QUOTED = 8


class WhenForm(forms.Form):
    """A date as precise as it is known: a year, a month, a day, or not at all."""

    day = forms.IntegerField(required=False, min_value=1, max_value=31)
    month = forms.TypedChoiceField(
        required=False,
        coerce=int,
        empty_value=None,
        choices=[("", ""), *list(enumerate(calendar.month_abbr))[1:]],
    )
    year = forms.IntegerField(required=False, min_value=YEARS[0], max_value=YEARS[-1])

    def __init__(self, today: date, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.today = today

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            data = self.cleaned_data
            data["days"] = self._days(data["year"], data["month"], data["day"])
        return self.cleaned_data

    def _days(self, year: int | None, month: int | None, day: int | None) -> services.Days:
        if (day and not month) or (month and not year):
            raise forms.ValidationError("A day needs its month, and a month its year.")
        if not year:
            return None, None
        _, length = calendar.monthrange(year, month or 12)
        if day and day > length:
            raise forms.ValidationError(f"That month has {length} days.")
        earliest = date(year, month or 1, day or 1)
        if earliest > self.today:
            raise forms.ValidationError("This date is in the future.")
        return earliest, date(year, month or 12, day or length)


class NewEventForm(WhenForm):
    type = forms.ChoiceField(
        label="What happened",
        choices=lambda: [("", ""), *installed_models().event_finder.names.items()],
    )


@client_view(read="events.read")
def events(page: ClientPage) -> HttpResponse:
    form = NewEventForm(page.record.client.today, page.request.POST or None, auto_id="new_%s")
    if form.is_valid():
        if not page.record.has_consent:
            raise PermissionDenied
        services.add_event(page.record, form.cleaned_data["type"], form.cleaned_data["days"])
        return _back_to_events(page)
    everything = recorded_events(page.record)
    shown = [recorded for recorded in everything if recorded.may_lie_in(page.period)]
    return page.render(
        "clients/events.html",
        form=form,
        events=[recorded for recorded in shown if not recorded.rejected],
        rejected=[recorded for recorded in shown if recorded.rejected],
        lanes=event_lanes(everything, page.period, page.days_shown),
    )


@client_view(read="events.read")
def event(page: ClientPage, key: str) -> HttpResponse:
    recorded = next((each for each in recorded_events(page.record) if each.key == key), None)
    if recorded is None:
        raise Http404
    choice = page.request.POST.get("choice", "")
    others = {f"{first}/{last}": (first, last) for first, last in recorded.event.alternatives}
    form = WhenForm(page.record.client.today, page.request.POST if choice == "redate" else None)
    if choice in ("confirm", "reject"):
        services.rule_on_event(page.record, recorded, holds=choice == "confirm")
    elif choice in others:
        services.rule_on_event(page.record, recorded, days=others[choice])
    elif form.is_valid():
        services.rule_on_event(page.record, recorded, days=form.cleaned_data["days"])
    else:
        return page.render(
            "evidence/event.html",
            recorded=recorded,
            cards=_quotes(page, recorded),
            others=[(value, describe_range(*days)) for value, days in others.items()],
            form=form,
        )
    return _back_to_events(page)


def _quotes(page: ClientPage, recorded: RecordedEvent) -> list[PostCard]:
    spans = defaultdict(list)
    for post_id, span in recorded.event.evidence:
        spans[int(post_id)].append(span)
    strongest = list(spans)[:MOST_POSTS_QUOTED]
    posts = page.record.posts.select_related("source", "analysis").in_bulk(strongest)
    return post_cards(page.record, [(posts[pk], spans[pk]) for pk in strongest if pk in posts])


def _back_to_events(page: ClientPage) -> HttpResponse:
    address = reverse("events", args=[page.record.client.pk]) + page.query
    return HttpResponseClientRedirect(address) if page.request.htmx else redirect(address)
