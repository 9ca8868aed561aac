from django.urls import path

from evaluation import views

urlpatterns = [
    path("timelines/", views.timelines, name="timelines"),
    path("timelines/<int:timeline_id>/gold/", views.timeline_gold, name="gold"),
    path("evaluations/", views.evaluations, name="evaluations"),
    path("evaluations/<uuid:run_id>/", views.evaluation, name="evaluation"),
    path("evaluations/<uuid:run_id>/<slug:table_name>.<slug:suffix>", views.export, name="table"),
]
