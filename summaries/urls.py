from django.urls import path

from summaries import views

urlpatterns = [
    path("<uuid:client_id>/", views.client, name="client"),
    path("<uuid:client_id>/summarise/", views.summarise, name="summarise"),
    path("<uuid:client_id>/sentences/<int:sentence_id>/", views.evidence, name="evidence"),
]
