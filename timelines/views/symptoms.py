"""The heat map of topics over time, and the quotes behind its cells."""

from django.http import Http404, HttpResponse
from django.views.decorators.http import require_safe

from ml.analysis.topics import TOPICS
from timelines.presenters.heat_map import heat_map
from timelines.presenters.quotes import quotes_by_status
from timelines.views.base import ClientPage, client_view


@require_safe
@client_view(read="symptoms.read")
def symptoms(page: ClientPage) -> HttpResponse:
    grid = heat_map(page.record, page.moments, *page.days_shown)
    return page.render("clients/symptoms.html", grid=grid)


@require_safe
@client_view(read="symptoms.read")
def quotes(page: ClientPage, topic: str) -> HttpResponse:
    if topic not in TOPICS:
        raise Http404
    groups = quotes_by_status(page.record, topic, page.period)
    return page.render("evidence/topic.html", topic=topic, name=TOPICS[topic], groups=groups)
