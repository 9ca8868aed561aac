from datetime import date
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.utils import timezone

from mhmonitor.accounts.models import Role, User
from ml.timeline import Period
from timelines.importers.export import YEARS
from timelines.models import Client, Purpose, Source
from timelines.record import OpenRecord


class DayField(forms.DateField):
    """Takes only what a date picker sends, since typed dates could be in either order."""

    def __init__(self, **options: Any) -> None:
        picker = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
        super().__init__(input_formats=["%Y-%m-%d"], widget=picker, **options)

    def validate(self, value: date | None) -> None:
        super().validate(value)
        if value and value.year not in YEARS:
            raise forms.ValidationError(f"Enter a year from {YEARS[0]} to {YEARS[-1]}.")


def require_order(form: forms.Form, earlier: str, later: str, message: str) -> None:
    first, last = form.cleaned_data.get(earlier), form.cleaned_data.get(later)
    if first and last and first > last:
        form.add_error(later, message)


def not_after(day: date | None, today: date) -> date | None:
    if day and day > today:
        raise forms.ValidationError("This date is in the future.")
    return day


@cache
def _zones() -> list[tuple[str, str]]:
    places = sorted(name for name in available_timezones() if "/" in name and "Etc" not in name)
    return [(name, name.replace("_", " ")) for name in ["UTC", *places]]


class ClientForm(forms.Form):
    name = forms.CharField(label="Name or code", max_length=100)
    timezone = forms.ChoiceField(
        label="Time zone",
        choices=_zones,
        help_text="Where the client lives. It decides each post's day.",
    )
    birth_date = DayField(
        label="Date of birth", required=False, help_text="Lets “when I was 19” be given a date."
    )
    date_order = forms.ChoiceField(
        label="How the client writes dates",
        choices=Client.DateOrder.choices,
        initial=Client.DateOrder.MONTH_FIRST,
        widget=forms.RadioSelect,
    )
    care_team = forms.ModelMultipleChoiceField(
        User.objects.none(),
        label="Who else is on the care team",
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        clinicians = User.objects.filter(is_active=True, roles__contains=[Role.CLINICIAN])
        _offer(self, "care_team", clinicians.exclude(pk=user.pk).order_by("name"))

    def clean_birth_date(self) -> date | None:
        return not_after(self.cleaned_data["birth_date"], timezone.localdate())


class ConsentForm(forms.Form):
    purposes = forms.MultipleChoiceField(
        label="What the client agreed to",
        choices=Purpose.choices,
        initial=[Purpose.CARE],
        widget=forms.CheckboxSelectMultiple,
    )
    sources = forms.ModelMultipleChoiceField(
        Source.objects.none(),
        label="Accounts or diaries that it covers",
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    new_source = forms.CharField(
        label="New account or diary",
        max_length=100,
        required=False,
        help_text="A name that you will recognise, such as “Mastodon” or “Paper diary”.",
    )
    posts_from = DayField(label="Posts written from", required=False)
    posts_until = DayField(label="Posts written until", required=False)
    granted_on = DayField(label="Given on")
    expires_on = DayField(label="Valid until", required=False)

    def __init__(self, record: OpenRecord, **kwargs: Any) -> None:
        self.today = record.client.today
        super().__init__(initial={"granted_on": self.today}, **kwargs)
        if not _offer(self, "sources", record.client.sources.all()):
            self.fields["new_source"].required = True

    def clean_granted_on(self) -> date | None:
        return not_after(self.cleaned_data["granted_on"], self.today)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not (data.get("sources") or data.get("new_source") or "new_source" in self.errors):
            self.add_error("new_source", "Choose an account or diary, or name a new one.")
        require_order(self, "posts_from", "posts_until", "This is before the first date.")
        require_order(self, "granted_on", "expires_on", "This is before consent was given.")
        return data


class UploadForm(forms.Form):
    file = forms.FileField(
        help_text="A CSV file with a “date” and a “text” column, or mhmonitor's JSON."
    )
    source = forms.ModelChoiceField(
        Source.objects.none(), label="Account or diary", empty_label=None
    )
    complete_until = DayField(
        label="Exported on",
        help_text="Up to this day, no posts means that the client did not post.",
    )
    date_order = forms.ChoiceField(
        label="Date order in the file",
        choices=[("", "Work it out from the file"), *Client.DateOrder.choices],
        required=False,
    )
    author = forms.CharField(
        label="Writer",
        max_length=200,
        required=False,
        help_text="For a table with several writers.",
    )

    def __init__(self, record: OpenRecord, **kwargs: Any) -> None:
        self.today = record.client.today
        super().__init__(initial={"complete_until": self.today}, **kwargs)
        _offer(self, "source", record.sources)

    def clean_complete_until(self) -> date | None:
        return not_after(self.cleaned_data["complete_until"], self.today)


class NameSearchForm(forms.Form):
    name = forms.CharField(
        label="Find a client",
        required=False,
        max_length=100,
        widget=forms.SearchInput({"placeholder": "Find a client", "autocomplete": "off"}),
    )


class PeriodForm(forms.Form):
    first = DayField(label="From", required=False)
    last = DayField(label="To", required=False)

    def clean(self) -> dict[str, Any]:
        require_order(self, "first", "last", "The period ends before it starts.")
        return self.cleaned_data

    @property
    def period(self) -> Period:
        """All time, if what was asked for makes no sense."""
        if not self.is_valid():
            return Period()
        return Period(self.cleaned_data["first"], self.cleaned_data["last"])


def _offer(form: forms.Form, name: str, choices: Any) -> bool:
    """Give a field its choices, and hide it if there are none."""
    field: Any = form.fields[name]
    field.queryset = choices
    if not (anything := choices.exists()):
        field.widget = forms.MultipleHiddenInput()
    return bool(anything)
