"""Reading posts, and ruling on what was found in them."""

from django import forms
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from ml.analysis.topics import ALWAYS_QUOTED, GROUPS, TOPICS
from ml.timeline import Span
from timelines.models import Post
from timelines.models.posts import PostQuerySet
from timelines.presenters.posts import CHANGE_CHOICES, STATUS_NAMES, post_cards
from timelines.services import labels
from timelines.services.search import search
from timelines.views.base import ClientPage, client_view

POSTS_PER_PAGE = 30
SPECIAL_FILTERS = {
    "": "All posts",
    "new": "Not yet reviewed",
    "safety": "Safety statements",
    "changes": "Changes of mood",
    "not_english": "Not in English",
}


class PostFilter(forms.Form):
    about = forms.ChoiceField(
        label="Show",
        required=False,
        choices=[*SPECIAL_FILTERS.items(), *((g, list(t.items())) for g, t in GROUPS.items())],
    )
    status = forms.ChoiceField(required=False, choices=[("", "Any"), *STATUS_NAMES.items()])
    source = forms.TypedChoiceField(required=False, coerce=int, empty_value=None)


class SearchForm(forms.Form):
    """Sent by POST, because what someone searches for may be the client's words."""

    words = forms.CharField(label="Search by meaning", max_length=300, widget=forms.SearchInput)


class WordsForm(forms.Form):
    start = forms.IntegerField(min_value=0)
    end = forms.IntegerField(min_value=1)

    def span_in(self, post: Post) -> Span | None:
        if self.is_valid() and self.cleaned_data["start"] < self.cleaned_data["end"] <= len(
            post.text
        ):
            return Span(**self.cleaned_data)
        return None


@client_view(read="posts.read")
def posts(page: ClientPage) -> HttpResponse:
    filters = PostFilter(page.request.GET)
    sources = [(source.pk, source.name) for source in page.record.sources]
    filters.fields["source"].choices = [("", "All"), *sources]  # type: ignore[attr-defined]
    filters.is_valid()
    matching = _filtered(page, **filters.cleaned_data)
    query = SearchForm(page.request.POST or None)
    context = {"filters": filters, "search": query, "several_sources": len(sources) > 1}
    if query.is_valid():
        hits = search(page.record, matching, query.cleaned_data["words"])
        cards = post_cards(page.record, [(post, [span]) for post, span in hits])
        return page.render("clients/posts.html", cards=cards, **context)
    newest_first = matching.in_order().reverse().select_related("source", "analysis")
    pages = Paginator(newest_first, POSTS_PER_PAGE).get_page(page.request.GET.get("page"))
    topics = _topics(filters.cleaned_data.get("about", ""))
    cards = post_cards(page.record, [(post, []) for post in pages], marked_topics=topics)
    return page.render("clients/posts.html", cards=cards, pages=pages, **context)


@require_safe
@client_view(read=None)
def post(page: ClientPage, post_id: int) -> HttpResponse:
    shown = _post(page, post_id)
    page.record.audit("post.read", shown)
    span = WordsForm(page.request.GET).span_in(shown)
    [card] = post_cards(page.record, [(shown, [span] if span else [])])
    return page.render("evidence/post.html", card=card)


@require_POST
@client_view(read=None)
def rule(page: ClientPage, post_id: int) -> HttpResponse:
    """Dismiss or restore a finding, or say what change of mood the post shows."""
    shown, data = _post(page, post_id), page.request.POST
    span, topic = WordsForm(data).span_in(shown), data.get("topic", "")
    if data.get("change") in CHANGE_CHOICES:
        labels.rule_on_change(page.record, shown, CHANGE_CHOICES[data["change"]])
    elif span and topic in TOPICS:
        ruling = labels.restore_finding if "restore" in data else labels.dismiss_finding
        ruling(page.record, shown, span, topic)
    else:
        raise BadRequest
    if not page.request.htmx:
        return redirect("post", page.record.client.pk, post_id)
    [card] = post_cards(page.record, [(shown, [])])
    return page.render("components/post_rulings.html", card=card, changed=True)


@require_POST
@client_view(read=None)
def mark_seen(page: ClientPage) -> HttpResponse:
    """Marks only what the page showed, never a statement that has arrived since."""
    shown = [key for key in page.request.POST.get("findings", "").split() if key.isdecimal()]
    findings = page.record.findings.filter(pk__in=shown, topic__in=ALWAYS_QUOTED)
    labels.mark_seen(page.record, {(f.post, f.span) for f in findings.select_related("post")})
    return page.back_to_summary()


def _post(page: ClientPage, post_id: int) -> Post:
    return get_object_or_404(page.record.posts.select_related("source", "analysis"), pk=post_id)


def _topics(about: str) -> tuple[str, ...]:
    return ALWAYS_QUOTED if about == "safety" else (about,) if about in TOPICS else ()


def _filtered(
    page: ClientPage, about: str = "", status: str = "", source: int | None = None
) -> PostQuerySet:
    posts = page.record.posts.within(page.period)
    if source:
        posts = posts.filter(source=source)
    if about == "new":
        posts = posts.filter(reviewed=None)
    if about == "changes":
        posts = posts.filter(pk__in=[moment.post_id for moment in page.moments if moment.change])
    if about == "not_english":
        posts = posts.filter(analysis__isnull=False, analysis__mood=None)
    wanted = Q(status=status) if status else Q()
    if topics := _topics(about):
        wanted &= Q(topic__in=topics)
    if wanted:
        posts = posts.filter(Exists(page.record.findings.filter(wanted, post=OuterRef("pk"))))
    return posts
