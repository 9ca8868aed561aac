from allauth.account.adapter import get_adapter
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from mhmonitor.accounts import services
from mhmonitor.accounts.access import SignedInRequest, require_role
from mhmonitor.accounts.forms import FirstAdministratorForm, InviteForm, JoinForm
from mhmonitor.accounts.models import Role, User


@login_not_required
def join(request: HttpRequest, token: str) -> HttpResponse:
    first = get_object_or_404(services.open_invitations(token)).invited_by is None
    form = (FirstAdministratorForm if first else JoinForm)(request.POST or None)
    if form.is_valid():
        get_adapter().login(request, services.accept_invitation(token, **form.cleaned_data))
        return redirect("home")
    return render(request, "account/join.html", {"form": form, "first": first})


def people(request: SignedInRequest) -> HttpResponse:
    require_role(request.user, Role.ADMINISTRATOR)
    form = InviteForm(request.POST or None)
    context = {"form": form, "people": User.objects.order_by("name")}
    if form.is_valid():
        path = services.invite(request.user, form.cleaned_data["roles"])
        context |= {"form": InviteForm(), "link": request.build_absolute_uri(path)}
    return render(request, "account/people.html", context)
