from typing import Any

from django import forms

from evaluation.runs import scorable_timelines
from ml.metrics.presets import DEFAULT_PRESET
from ml.summarise.systems import DEFAULT, VARIANTS
from timelines.forms import PeriodForm
from timelines.models import Client, Consent, Purpose, Timeline

METRIC_PRESETS = {
    "small": "Standard",
    "paper": "The paper's: much larger",
    "tiny": "Tiny: only to try things out",
}


class TimelineForm(PeriodForm):
    subject = forms.ChoiceField()
    name = forms.CharField(max_length=100, help_text="Leave out anything that identifies them.")
    use = forms.ChoiceField(choices=Timeline.Use, help_text="It cannot be changed later.")
    field_order = ["subject", "name", "use"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        agreed = Consent.objects.in_force().exclude(purpose=Purpose.CARE)
        # By pseudonym, so that the page does not hold the id in the client's own addresses.
        self._subjects = {
            c.pseudonym: c for c in Client.objects.filter(pk__in=agreed.values("client"))
        }
        subject: Any = self.fields["subject"]
        subject.choices = [(name, name) for name in sorted(self._subjects)]

    def clean_subject(self) -> Client:
        return self._subjects[self.cleaned_data["subject"]]


class GoldForm(forms.Form):
    file = forms.FileField(
        help_text="mhmonitor's JSON, with this timeline's posts and a gold object."
    )


class TimelinesField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, timeline: Timeline) -> str:
        return f"{timeline} ({timeline.use})"


class RunForm(forms.Form):
    timelines = TimelinesField(Timeline.objects.none(), widget=forms.CheckboxSelectMultiple)
    variants = forms.MultipleChoiceField(
        label="Systems",
        choices=[(name, variant.title) for name, variant in VARIANTS.items()],
        initial=[DEFAULT, "llama", "naive"],
        widget=forms.CheckboxSelectMultiple,
    )
    preset = forms.ChoiceField(
        label="Scoring models", choices=METRIC_PRESETS, initial=DEFAULT_PRESET
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        timelines: Any = self.fields["timelines"]
        timelines.queryset = scorable_timelines().select_related("client").order_by("use", "pk")

    def clean_variants(self) -> list[str]:
        return [name for name in VARIANTS if name in self.cleaned_data["variants"]]
