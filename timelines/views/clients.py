"""Adding a client, their consent and their posts."""

from uuid import UUID

from django.contrib import messages
from django.db.models import Exists, OuterRef
from django.forms.models import model_to_dict
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from mhmonitor.accounts.access import SignedInRequest, require_role
from mhmonitor.accounts.models import Role
from mhmonitor.audit import services as audit
from mhmonitor.jobs import services as jobs
from timelines.forms import ClientForm, ConsentForm, NameSearchForm, UploadForm
from timelines.models import Consent
from timelines.presenters.caseload import COLUMNS, caseload_page
from timelines.services import clients, consent, importing
from timelines.views.base import ClientPage, client_view


def caseload(request: SignedInRequest) -> HttpResponse:
    require_role(request.user, Role.CLINICIAN)
    audit.record("caseload.read", user=request.user)
    form = NameSearchForm(request.POST or None)
    search = form.cleaned_data["name"] if form.is_valid() else ""
    order = next((key for key in COLUMNS if key == request.GET.get("order")), "name")
    clients = caseload_page(request.user, search, order, request.GET.get("page"))
    shown = {"form": form, "search": search, "order": order, "columns": COLUMNS}
    return render(request, "clients/caseload.html", {"clients": clients, **shown})


def add(request: SignedInRequest) -> HttpResponse:
    require_role(request.user, Role.CLINICIAN)
    form = ClientForm(request.user, request.POST or None)
    if form.is_valid():
        record = clients.add_client(request.user, **form.cleaned_data)
        return redirect("consent", record.client.pk)
    return render(request, "clients/add.html", {"form": form})


@client_view(read="details.read")
def details(page: ClientPage) -> HttpResponse:
    client = page.record.client
    form = ClientForm(page.record.user, page.request.POST or None, initial=model_to_dict(client))
    if form.is_valid():
        clients.update_client(page.record, **form.cleaned_data)
        messages.success(page.request, "The details were saved.")
        return redirect(client)
    return page.render("clients/details.html", form=form)


@client_view(read="consent.read")
def consents(page: ClientPage) -> HttpResponse:
    record = page.record
    form = ConsentForm(record, data=page.request.POST or None)
    if form.is_valid():
        consent.record_consent(record, **form.cleaned_data)
        messages.success(page.request, "Consent was recorded.")
        return redirect("upload" if record.has_consent else "consent", record.client.pk)
    history = (
        record.client.consents.annotate(
            in_force=Exists(Consent.objects.in_force().filter(pk=OuterRef("pk")))
        )
        .prefetch_related("sources")
        .order_by("-in_force", "-granted_at", "pk")
    )
    return page.render("clients/consent.html", form=form, consents=history)


@require_POST
@client_view(read=None)
def withdraw(page: ClientPage, consent_id: int) -> HttpResponse:
    client = page.record.client
    consent.withdraw_consent(page.record, get_object_or_404(client.consents, pk=consent_id))
    messages.success(page.request, "The consent was withdrawn. What only it covered is now hidden.")
    return redirect("consent", client.pk)


@client_view(read="imports.read")
def upload(page: ClientPage) -> HttpResponse:
    form = UploadForm(page.record, data=page.request.POST or None, files=page.request.FILES or None)
    if form.is_valid():
        importing.start_import(page.record, **form.cleaned_data)
        return redirect(page.record.client)
    earlier = page.record.imports.select_related("source").order_by("-created_at")[:20]
    return page.render("clients/upload.html", form=form, imports=earlier)


@require_safe
@client_view(read=None)
def progress(page: ClientPage) -> HttpResponse:
    """Polled while jobs run. When one ends the page reloads, as there is then more to show."""
    if page.request.htmx and page.activity.key != page.request.GET.get("shown"):
        return HttpResponseClientRefresh()
    return page.render("components/activity.html")


@require_POST
@client_view(read=None)
def retry(page: ClientPage, job_id: UUID) -> HttpResponse:
    job = get_object_or_404(page.record.jobs, pk=job_id)
    jobs.retry(job)
    page.record.audit("job.retry", job)
    return page.back_to_summary()
