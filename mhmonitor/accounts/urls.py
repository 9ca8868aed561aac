"""Only these of allauth's pages exist: nobody signs up, and no e-mail is ever sent."""

from allauth.account import views as allauth
from django.urls import path

from mhmonitor.accounts import views

urlpatterns = [
    path("accounts/login/", allauth.login, name="account_login"),
    path("accounts/logout/", allauth.logout, name="account_logout"),
    path("accounts/inactive/", allauth.account_inactive, name="account_inactive"),
    path(
        "accounts/password/",
        allauth.PasswordChangeView.as_view(success_url="/"),
        name="account_change_password",
    ),
    path("join/<str:token>/", views.join, name="join"),
    path("people/", views.people, name="people"),
]
