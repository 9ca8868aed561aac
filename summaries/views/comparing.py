"""Another system's summary, beside the default one and never in its place."""

from django.db.models import Sum
from django.db.models.functions import Length
from django.http import Http404, HttpResponse
from django.shortcuts import redirect

from ml.summarise.summary import SECTIONS
from ml.summarise.systems import DEFAULT, SYSTEMS, TRAINED_SYSTEMS
from summaries.edits import Row
from summaries.models import SECTION_CHOICES, TIMELINE, Checkpoint
from summaries.services.writing import fingerprint, latest_summary, request_summary
from summaries.views.base import brief_of
from timelines.views.base import ClientPage, client_view

OTHERS = {key: name for key, name in SYSTEMS.items() if key != DEFAULT}
# These systems read every word, and other clients' summaries wait meanwhile.
MOST_CHARACTERS = 30_000


@client_view(read="comparison.read")
def compare(page: ClientPage, system: str) -> HttpResponse:
    if system not in OTHERS:
        raise Http404
    record, brief = page.record, brief_of(page)
    untrained = system in TRAINED_SYSTEMS and not Checkpoint.objects.current(system)
    too_many = (brief.posts.aggregate(n=Sum(Length("text")))["n"] or 0) > MOST_CHARACTERS
    if page.request.method == "POST":
        if brief.summary and not untrained and not too_many:
            request_summary(record, brief.scope, system)
        return redirect(page.request.path + page.query)
    busy = bool(page.activity.unfinished)
    other = latest_summary(record, brief.scope, system) if brief.summary else None
    rows = [Row(sentence) for sentence in other.sentences.all()] if other else []

    def both(key: str) -> tuple[list[Row], list[Row]]:
        return brief.edited.sections[key], [
            r for r in rows if r.sentence and r.sentence.section == key
        ]

    return page.render(
        "clients/comparison.html",
        brief=brief,
        busy=busy,
        systems=OTHERS,
        system=system,
        name=OTHERS[system],
        untrained=untrained,
        too_many=too_many,
        other=other,
        outdated=other and other.fingerprint != fingerprint(record, brief.scope),
        sections=[
            (name, both(key))
            for key, name in {**SECTIONS, TIMELINE: SECTION_CHOICES[TIMELINE]}.items()
        ],
    )
