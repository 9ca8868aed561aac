"""The Models page, where a study lead trains the paper's two unsupervised systems."""

from uuid import UUID

from django import forms
from django.db.models import Count, Exists, OuterRef, QuerySet
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from mhmonitor.accounts.access import SignedInRequest, require_role
from mhmonitor.accounts.models import Role
from ml.errors import ExplainedError
from ml.summarise.systems import SYSTEMS, TRAINED_SYSTEMS
from summaries.models import Checkpoint
from summaries.services import training

PRESETS = {
    "small": "Small: for a CPU",
    "paper": "The paper's sizes: for a GPU",
    "tiny": "Tiny: only to try things out",
}


class TrainingForm(forms.Form):
    system = forms.ChoiceField(choices=[(key, SYSTEMS[key]) for key in TRAINED_SYSTEMS])
    preset = forms.ChoiceField(label="Size", choices=PRESETS)
    minutes = forms.IntegerField(
        label="Most minutes",
        min_value=1,
        max_value=7 * 24 * 60,
        initial=30,
        help_text="With little text it finishes sooner.",
    )


def models(request: SignedInRequest) -> HttpResponse:
    require_role(request.user, Role.STUDY_LEAD)
    form = TrainingForm(request.POST or None)
    if form.is_valid():
        try:
            return redirect(
                "checkpoint", training.start_training(request.user, **form.cleaned_data).pk
            )
        except ExplainedError as error:
            form.add_error(None, str(error))
    context = {
        "form": form,
        "trainable": training.trainable_timelines().count(),
        "checkpoints": _checkpoints().order_by("-created_at"),
        "current": [Checkpoint.objects.current(system) for system in TRAINED_SYSTEMS],
    }
    return render(request, "studies/models.html", context)


def checkpoint(request: SignedInRequest, checkpoint_id: UUID) -> HttpResponse:
    require_role(request.user, Role.STUDY_LEAD)
    shown = get_object_or_404(_checkpoints(), pk=checkpoint_id)
    if request.method == "POST":
        training.set_training(request.user, shown, running="resume" in request.POST)
        return redirect("checkpoint", shown.pk)
    context = {"checkpoint": shown, "job": training.training_job(shown), "live": _live(shown)}
    return render(request, "studies/checkpoint.html", context)


@require_safe
def losses(request: SignedInRequest, checkpoint_id: UUID) -> HttpResponse:
    require_role(request.user, Role.STUDY_LEAD)
    return JsonResponse(
        _live(get_object_or_404(Checkpoint.objects.defer("segments"), pk=checkpoint_id))
    )


def _live(shown: Checkpoint) -> dict[str, object]:
    job = training.training_job(shown)
    running = shown.state == Checkpoint.State.TRAINING and job is not None and job.is_unfinished
    return {"losses": shown.losses, "running": running, "done": job.done if job else 0}


def _checkpoints() -> QuerySet[Checkpoint]:
    in_consent = Exists(Checkpoint.objects.filter(pk=OuterRef("pk")).consented())
    return Checkpoint.objects.defer("segments").annotate(
        in_consent=in_consent, trained_on=Count("timelines")
    )
