"""What every page about one client shares."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property, wraps
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from mhmonitor.accounts.access import SignedInRequest
from ml.timeline import Period
from timelines.course import Moment, moments
from timelines.forms import PeriodForm
from timelines.presenters.activity import Activity, activity
from timelines.record import OpenRecord, open_record

ALL_POSTS = "?posts=all"


def period_query(period: Period) -> str:
    ends = {"first": period.first, "last": period.last}
    query = urlencode({name: day for name, day in ends.items() if day})
    return f"?{query}" if query else ""


@dataclass(frozen=True)
class ClientPage:
    """A request about one client, for the period in its address."""

    request: SignedInRequest
    record: OpenRecord

    @cached_property
    def period_form(self) -> PeriodForm:
        return PeriodForm(self.request.GET, auto_id="period_%s")

    @cached_property
    def period(self) -> Period:
        return self.period_form.period

    @cached_property
    def query(self) -> str:
        return period_query(self.period) or ("" if self.since_review else ALL_POSTS)

    @property
    def since_review(self) -> bool:
        """With no period chosen, the summary is of the new posts; the other tabs show all."""
        return (
            self.period == Period()
            and "posts" not in self.request.GET
            and not self.period_form.errors
        )

    @cached_property
    def all_moments(self) -> list[Moment]:
        return moments(self.record)

    @cached_property
    def moments(self) -> list[Moment]:
        return [moment for moment in self.all_moments if moment.day in self.period]

    @cached_property
    def days_shown(self) -> tuple[date, date]:
        """An open period runs to today, so that a silence since the last post is seen."""
        today = self.record.client.today
        written = [moment.day for moment in self.moments[:1] + self.moments[-1:]]
        last = self.period.last or max([today, *written, self.period.first or today])
        return self.period.first or min([last, *written]), last

    @cached_property
    def gaps(self) -> list[tuple[date, date]]:
        written = [moment.day for moment in self.all_moments]
        return self.record.coverage.silences(written, *self.days_shown)

    @cached_property
    def posts_read(self) -> int:
        return sum(moment.mood is not None for moment in self.moments)

    @property
    def unanalysed(self) -> int:
        return sum(not moment.analysed for moment in self.moments)

    @property
    def not_english(self) -> int:
        return sum(moment.analysed and moment.mood is None for moment in self.moments)

    @property
    def period_choices(self) -> list[tuple[str, str]]:
        today = self.record.client.today
        choices = {"All posts": Period()}
        for name, days in [("Last 30 days", 30), ("Last 3 months", 91), ("Last 12 months", 365)]:
            choices[name] = Period(today - timedelta(days))
        if self.all_moments:
            choices["Up to the last post"] = Period(last=self.all_moments[-1].day)
        return [(name, period_query(period) or ALL_POSTS) for name, period in choices.items()]

    @cached_property
    def activity(self) -> Activity:
        return activity(self.record)

    def back_to_summary(self) -> HttpResponse:
        return redirect(self.record.client.get_absolute_url() + self.query)

    def render(self, template: str, **context: Any) -> HttpResponse:
        shared = {"page": self, "record": self.record, "client": self.record.client}
        return render(self.request, template, shared | context)


def client_view(
    read: str | None,
) -> Callable[[Callable[..., HttpResponse]], Callable[..., HttpResponse]]:
    """Open the record for the view. `read` names the audit entry for looking at its answer.

    It is None only where the answer holds nothing of the client's, or a service audits a change.
    """

    def decorate(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
        @wraps(view)
        def opened(request: SignedInRequest, client_id: UUID, **kwargs: Any) -> HttpResponse:
            record = open_record(request.user, client_id)
            with timezone.override(record.client.zone):
                response = view(ClientPage(request, record), **kwargs)
            if read and response.status_code == 200:
                record.audit(read)
            return response

        return opened

    return decorate
