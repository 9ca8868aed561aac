"""The page that a clinician opens before an appointment."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST, require_safe

from summaries.models import SignedNote
from summaries.services.writing import request_summary
from summaries.views.base import brief_of, scope_of
from timelines.presenters.mood_plot import mood_plot
from timelines.presenters.posts import post_cards
from timelines.services import reviews
from timelines.views.base import ClientPage, client_view


@require_safe
@client_view(read="summary.read")
def client(page: ClientPage) -> HttpResponse:
    record, brief = page.record, brief_of(page)
    # Read before the summary, so that a job that ends in between still reloads the page.
    busy = bool(page.activity.unfinished)
    events = [event for event in brief.events if event.may_lie_in(page.period)]
    new = set(brief.posts.values_list("pk", flat=True)) if brief.scope.after_review else None
    signed = SignedNote.objects.visible_in(record).order_by("-signed_at")
    return page.render(
        "clients/summary.html",
        brief=brief,
        busy=busy,
        cards=post_cards(record, [(post, []) for post in brief.posts_themselves]),
        plot=mood_plot(page.moments, page.days_shown, page.gaps, record.coverage, events, new),
        signed=signed.values("pk", "signed_at", "content__signer", "content__covers"),
    )


@require_POST
@client_view(read=None)
def summarise(page: ClientPage) -> HttpResponse:
    request_summary(page.record, scope_of(page))
    return page.back_to_summary()


@require_POST
@client_view(read=None)
def review(page: ClientPage) -> HttpResponse:
    try:
        posts = scope_of(page).posts(page.record)
        reviews.mark_reviewed(page.record, posts, page.request.POST.get("shown", ""))
    except reviews.PageOutdatedError as error:
        messages.warning(page.request, f"Nothing was marked. {error}")
    return page.back_to_summary()


@require_POST
@client_view(read=None)
def undo_review(page: ClientPage, review_id: int) -> HttpResponse:
    reviews.undo_review(page.record, get_object_or_404(page.record.reviews, pk=review_id))
    return page.back_to_summary()
