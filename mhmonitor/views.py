from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from mhmonitor.accounts.access import SignedInRequest


@require_safe
def home(request: SignedInRequest) -> HttpResponse:
    if request.user.is_clinician:
        return redirect("caseload")
    if request.user.is_administrator:
        return redirect("people")
    if request.user.is_study_lead:
        return redirect("evaluations")
    return render(request, "no_work.html")


@login_not_required
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        connection.ensure_connection()
    except DatabaseError:
        return HttpResponse("no database", content_type="text/plain", status=503)
    return HttpResponse("ok", content_type="text/plain")


def installation(request: HttpRequest) -> dict[str, object]:
    return {"demo": settings.DEMO}
