from collections import defaultdict

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST, require_safe

from ml.summarise.summary import SECTIONS
from summaries import services
from summaries.models import TIMELINE, Sentence, Summary
from timelines.events import recorded_events
from timelines.presenters.mood_plot import mood_plot
from timelines.presenters.posts import post_cards
from timelines.presenters.quotes import safety_quotes
from timelines.views.base import ClientPage, client_view


@require_safe
@client_view(read="summary.read")
def client(page: ClientPage) -> HttpResponse:
    record = page.record
    # Read before the summary, so that a job that ends in between still reloads the page.
    busy = bool(page.activity.unfinished)
    summary = services.latest_summary(record, page.period)
    sentences = defaultdict(list)
    if summary:
        for sentence in summary.sentences.all():
            sentences[sentence.section].append(sentence)
    statements, warnings = safety_quotes(record)
    events = [event for event in recorded_events(record) if event.may_lie_in(page.period)]
    posts_read = sum(moment.analysed for moment in page.all_moments)
    return page.render(
        "clients/summary.html",
        busy=busy,
        summary=summary,
        outdated=summary and summary.fingerprint != services.fingerprint(record, page.period),
        sections=[(name, sentences[key]) for key, name in SECTIONS.items()],
        timeline=sentences[TIMELINE],
        statements=statements,
        warnings=warnings,
        posts_read=posts_read,
        posts_unread=len(page.all_moments) - posts_read,
        plot=mood_plot(page.moments, page.days_shown, page.gaps, record.coverage, events),
        added_events=[e for e in events if not (e.event.evidence or e.rejected)],
    )


@require_safe
@client_view(read=None)
def evidence(page: ClientPage, sentence_id: int) -> HttpResponse:
    visible = Sentence.objects.filter(summary__in=Summary.objects.visible_in(page.record))
    sentence = get_object_or_404(visible, pk=sentence_id)
    page.record.audit("evidence.read", sentence)
    spans = defaultdict(list)
    for link in sentence.evidence.select_related("post__source", "post__analysis"):
        spans[link.post].append(link.span)
    cards = post_cards(page.record, list(spans.items()))
    return page.render("evidence/sentence.html", sentence=sentence, cards=cards)


@require_POST
@client_view(read=None)
def summarise(page: ClientPage) -> HttpResponse:
    services.request_summary(page.record, page.period)
    return page.back_to_summary()
