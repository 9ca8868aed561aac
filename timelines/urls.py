from django.urls import include, path

from timelines.views import clients, events, posts, symptoms

one_client = [
    path("details/", clients.details, name="details"),
    path("consent/", clients.consents, name="consent"),
    path("consent/<int:consent_id>/withdraw/", clients.withdraw, name="withdraw"),
    path("upload/", clients.upload, name="upload"),
    path("progress/", clients.progress, name="progress"),
    path("jobs/<uuid:job_id>/retry/", clients.retry, name="retry"),
    path("events/", events.events, name="events"),
    path("events/<slug:key>/", events.event, name="event"),
    path("posts/", posts.posts, name="posts"),
    path("posts/<int:post_id>/", posts.post, name="post"),
    path("posts/<int:post_id>/rule/", posts.rule, name="rule"),
    path("safety/seen/", posts.mark_seen, name="mark-seen"),
    path("symptoms/", symptoms.symptoms, name="symptoms"),
    path("symptoms/<slug:topic>/", symptoms.quotes, name="topic"),
]
urlpatterns = [
    path("", clients.caseload, name="caseload"),
    path("new/", clients.add, name="add-client"),
    path("<uuid:client_id>/", include(one_client)),
]
