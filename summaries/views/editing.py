"""A sentence's evidence, and the clinician's say over its wording."""

from collections import defaultdict
from typing import Any

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404

from ml.summarise.systems import DEFAULT
from summaries.edits import Row
from summaries.models import SECTION_CHOICES, Edit, Sentence, Summary
from summaries.services import editing
from summaries.services.writing import latest_summary
from summaries.views.base import scope_of
from timelines.presenters.posts import post_cards
from timelines.views.base import ClientPage, client_view


class WordingForm(forms.Form):
    text = forms.CharField(
        label="Your wording", max_length=2000, widget=forms.Textarea({"rows": 6})
    )


@client_view(read=None)
def sentence(page: ClientPage, sentence_id: int) -> HttpResponse:
    visible = Sentence.objects.filter(summary__in=Summary.objects.visible_in(page.record))
    shown = get_object_or_404(visible, pk=sentence_id)
    if shown.summary.system != DEFAULT:  # A comparison is only for reading.
        if shown.summary != latest_summary(page.record, scope_of(page), shown.summary.system):
            raise Http404
        page.record.audit("evidence.read", shown)
        return _panel(page, Row(shown))
    form = WordingForm(page.request.POST or None, initial={"text": shown.text})
    if "strike" in page.request.POST:
        editing.reword_sentence(page.record, shown, "")
    elif form.is_valid():
        editing.reword_sentence(page.record, shown, form.cleaned_data["text"])
    else:
        page.record.audit("evidence.read", shown)
        return _panel(page, Row(shown), form=form)
    return page.back_to_summary()


@client_view(read=None)
def edit(page: ClientPage, edit_id: int) -> HttpResponse:
    shown = get_object_or_404(Edit.objects.visible_in(page.record), pk=edit_id)
    form = WordingForm(page.request.POST or None, initial={"text": shown.text})
    if "remove" in page.request.POST:
        editing.remove_edit(page.record, shown)
    elif form.is_valid():
        editing.reword_edit(page.record, shown, form.cleaned_data["text"])
    else:
        page.record.audit("evidence.read", shown)
        return _panel(page, Row(None, shown), form=form)
    return page.back_to_summary()


@client_view(read=None)
def add(page: ClientPage, section: str) -> HttpResponse:
    if section not in SECTION_CHOICES or not page.record.has_consent:
        raise Http404
    form = WordingForm(page.request.POST or None)
    if form.is_valid():
        editing.add_sentence(page.record, scope_of(page), section, form.cleaned_data["text"])
        return page.back_to_summary()
    return page.render("evidence/new_sentence.html", form=form, section=SECTION_CHOICES[section])


def _panel(page: ClientPage, row: Row, **context: Any) -> HttpResponse:
    spans = defaultdict(list)
    for link in row.evidence:
        spans[link.post_id].append(link.span)
    posts = page.record.posts.select_related("source", "analysis").in_bulk(spans)
    cards = post_cards(page.record, [(posts[pk], marked) for pk, marked in spans.items()])
    return page.render("evidence/sentence.html", row=row, cards=cards, **context)
