from django.urls import include, path

from mhmonitor import views
from timelines.api import ClientList

urlpatterns = [
    path("", views.home, name="home"),
    path("healthz", views.health, name="health"),
    path("api/v1/clients/", ClientList.as_view(), name="api-clients"),
    path("", include("mhmonitor.accounts.urls")),
    path("clients/", include("timelines.urls")),
    path("", include("summaries.urls")),
    path("", include("evaluation.urls")),
]
