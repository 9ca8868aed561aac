"""A study lead's pages. They show pseudonyms and figures, and no post."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Exists, Max, Min, OuterRef, Q
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from evaluation import gold, runs
from evaluation.forms import GoldForm, RunForm, TimelineForm
from evaluation.models import MetricRun, Result
from mhmonitor.accounts.access import SignedInRequest, require_role
from mhmonitor.accounts.models import Role
from mhmonitor.audit import services as audit
from mhmonitor.jobs import services as jobs
from ml.errors import ExplainedError
from ml.metrics.rendering import as_csv, as_latex
from ml.wording import counted
from timelines.importers import Options, read_export
from timelines.models import Purpose, Timeline
from timelines.studies import freeze_timeline

ROWS_PER_PAGE = 50
TABLE_FORMATS = {"csv": (as_csv, "text/csv"), "tex": (as_latex, "application/x-tex")}


def timelines(request: SignedInRequest) -> HttpResponse:
    require_role(request.user, Role.STUDY_LEAD)
    form = TimelineForm(request.POST or None)
    if form.is_valid():
        subject, name, use = (form.cleaned_data[key] for key in ("subject", "name", "use"))
        try:
            freeze_timeline(request.user, subject, name, Timeline.Use(use), form.period)
        except ExplainedError as error:
            form.add_error(None, str(error))
        else:
            return redirect("timelines")
    same = Timeline.objects.filter(pk=OuterRef("pk"))
    listed = Timeline.objects.select_related("client").annotate(
        for_research=Exists(same.consented(Purpose.RESEARCH)),
        for_training=Exists(same.consented(Purpose.TRAINING)),
        size=Count("posts", distinct=True),
        first=Min("posts__day"),
        last=Max("posts__day"),
        golds=Count("gold_summaries", distinct=True),
    )
    consented = listed.filter(Q(for_research=True) | Q(for_training=True)).order_by("-pk")
    pages = Paginator(consented, ROWS_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "studies/timelines.html", {"form": form, "pages": pages})


def timeline_gold(request: SignedInRequest, timeline_id: int) -> HttpResponse:
    require_role(request.user, Role.STUDY_LEAD)
    timeline = get_object_or_404(Timeline.objects.consented(Purpose.RESEARCH), pk=timeline_id)
    form = GoldForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        try:
            export = read_export(form.cleaned_data["file"], Options(timeline.client.zone))
            loaded = gold.load_gold(request.user, timeline, export)
        except ExplainedError as error:
            form.add_error("file", str(error))
        else:
            marks = counted(len(loaded.highlights), "highlight")
            messages.success(request, f"Loaded {len(loaded.summaries)} gold texts and {marks}.")
            return redirect("gold", timeline.pk)
    stored = gold.stored_gold(timeline)
    annotators = len({highlight.annotator for highlight in stored.highlights})
    context = {"timeline": timeline, "form": form, "gold": stored, "annotators": annotators}
    return render(request, "studies/gold.html", context)


def evaluations(request: SignedInRequest) -> HttpResponse:
    require_role(request.user, Role.STUDY_LEAD)
    form = RunForm(request.POST or None)
    if form.is_valid():
        try:
            return redirect("evaluation", runs.start_run(request.user, **form.cleaned_data).pk)
        except ExplainedError as error:
            form.add_error(None, str(error))
    listed = MetricRun.objects.select_related("started_by").annotate(
        timelines=Count("results__timeline", distinct=True),
        systems=Count("results__variant", distinct=True),
    )
    pages = Paginator(listed.order_by("-created_at"), ROWS_PER_PAGE).get_page(
        request.GET.get("page")
    )
    return render(request, "studies/evaluations.html", {"form": form, "pages": pages})


def evaluation(request: SignedInRequest, run_id: UUID) -> HttpResponse:
    require_role(request.user, Role.STUDY_LEAD)
    run = get_object_or_404(MetricRun, pk=run_id)
    job = runs.run_job(run)
    if request.method == "POST":
        jobs.retry(job)
        return redirect("evaluation", run.pk)
    if request.htmx:
        if not job.is_unfinished:
            return HttpResponseClientRefresh()
        return render(request, "studies/run_progress.html", {"job": job})
    withdrawn = run.results.count() - Result.objects.filter(run=run).consented().count()
    context = {
        "run": run,
        "job": job,
        "tables": runs.run_tables(run),
        "withdrawn": withdrawn,
        "failed": run.results.exclude(problem=""),
    }
    return render(request, "studies/evaluation.html", context)


@require_safe
def export(request: SignedInRequest, run_id: UUID, table_name: str, suffix: str) -> HttpResponse:
    require_role(request.user, Role.STUDY_LEAD)
    run = get_object_or_404(MetricRun, pk=run_id)
    if not (table := runs.run_tables(run).get(table_name)) or suffix not in TABLE_FORMATS:
        raise Http404
    write, media_type = TABLE_FORMATS[suffix]
    response = HttpResponse(write(table), content_type=f"{media_type}; charset=utf-8")
    response["Content-Disposition"] = str(
        content_disposition_header(True, f"{table_name}.{suffix}")
    )
    audit.record("evaluation.export", user=request.user, on=run)
    return response
