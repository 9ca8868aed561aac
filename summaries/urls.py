from django.urls import include, path

from summaries.views import comparing, editing, notes, reading, training

one_client = [
    path("", reading.client, name="client"),
    path("summarise/", reading.summarise, name="summarise"),
    path("reviews/", reading.review, name="review"),
    path("reviews/<int:review_id>/undo/", reading.undo_review, name="undo-review"),
    path("sentences/<int:sentence_id>/", editing.sentence, name="evidence"),
    path("sections/<slug:section>/add/", editing.add, name="add-sentence"),
    path("edits/<int:edit_id>/", editing.edit, name="edit"),
    path("compare/<slug:system>/", comparing.compare, name="compare"),
    path("note/", notes.draft, name="draft-note"),
    path("note/<slug:format_name>/", notes.export, name="export-draft"),
    path("notes/<uuid:note_id>/", notes.signed, name="signed-note"),
    path("notes/<uuid:note_id>/<slug:format_name>/", notes.export, name="export-signed"),
]
urlpatterns = [
    path("clients/<uuid:client_id>/", include(one_client)),
    path("models/", training.models, name="models"),
    path("models/<uuid:checkpoint_id>/", training.checkpoint, name="checkpoint"),
    path("models/<uuid:checkpoint_id>/losses/", training.losses, name="losses"),
]
