"""Every route against every role. A new route fails here until someone decides who may use it."""

from datetime import UTC, datetime

import pytest
from django.db import transaction
from django.urls import URLResolver, get_resolver, reverse
from django.utils.html import strip_tags

from evaluation.runs import start_run
from mhmonitor.accounts.models import Role
from mhmonitor.accounts.services import invite
from mhmonitor.audit.models import Entry
from summaries.models import Sentence
from summaries.services.editing import reword_sentence
from summaries.services.training import start_training
from tests import cast
from timelines.events import recorded_events

ANYONE, SIGNED_IN, ADMINISTRATOR, CLINICIAN, CARE_TEAM, STUDY_LEAD = range(6)
ROUTES = {
    "health": ("get", ANYONE),
    "account_login": ("get", ANYONE),
    "account_logout": ("get", ANYONE),
    "account_inactive": ("get", ANYONE),
    "join": ("get", ANYONE),
    "home": ("get", SIGNED_IN),
    "account_change_password": ("get", SIGNED_IN),
    "people": ("get post", ADMINISTRATOR),
    "caseload": ("get post", CLINICIAN),
    "add-client": ("get post", CLINICIAN),
    "api-clients": ("get", CLINICIAN),
    "client": ("get", CARE_TEAM),
    "details": ("get post", CARE_TEAM),
    "consent": ("get post", CARE_TEAM),
    "withdraw": ("post", CARE_TEAM),
    "upload": ("get post", CARE_TEAM),
    "progress": ("get", CARE_TEAM),
    "retry": ("post", CARE_TEAM),
    "events": ("get post", CARE_TEAM),
    "event": ("get post", CARE_TEAM),
    "posts": ("get post", CARE_TEAM),
    "post": ("get", CARE_TEAM),
    "rule": ("post", CARE_TEAM),
    "mark-seen": ("post", CARE_TEAM),
    "symptoms": ("get", CARE_TEAM),
    "topic": ("get", CARE_TEAM),
    "summarise": ("post", CARE_TEAM),
    "evidence": ("get post", CARE_TEAM),
    "review": ("post", CARE_TEAM),
    "undo-review": ("post", CARE_TEAM),
    "add-sentence": ("get post", CARE_TEAM),
    "edit": ("get post", CARE_TEAM),
    "draft-note": ("get post", CARE_TEAM),
    "export-draft": ("get", CARE_TEAM),
    "signed-note": ("get", CARE_TEAM),
    "export-signed": ("get", CARE_TEAM),
    "compare": ("get post", CARE_TEAM),
    "models": ("get post", STUDY_LEAD),
    "checkpoint": ("get post", STUDY_LEAD),
    "losses": ("get", STUDY_LEAD),
    "timelines": ("get post", STUDY_LEAD),
    "gold": ("get post", STUDY_LEAD),
    "evaluations": ("get post", STUDY_LEAD),
    "evaluation": ("get post", STUDY_LEAD),
    "table": ("get", STUDY_LEAD),
}
FORM = {"change": "No change", "words": "sleep at all"}
PRIVATE_WORDS = ("lie awake", "kill myself", "so worthless", "sertraline")


def routes(resolver=None, inherited=()):
    """Each route's name, with the names of its parameters."""
    for route in (resolver or get_resolver()).url_patterns:
        parameters = (*inherited, *route.pattern.converters)
        if isinstance(route, URLResolver):
            yield from routes(route, parameters)
        else:
            yield route.name, parameters


def values_for(record):
    sentence = Sentence.objects.filter(evidence__quote__contains="lie awake").first()
    edit = reword_sentence(record, sentence, "Said that they lie awake.")
    lead = cast.person(Role.STUDY_LEAD)
    timeline = cast.studied(record, lead)
    run = start_run(lead, timelines=[timeline], variants=["naive"], preset="tiny")
    run.results.update(raw={"high_level": "They lie awake."}, scores={"fc_expert": 0.5}, seconds=1)
    return {
        "timeline_id": timeline.pk,
        "run_id": run.pk,
        "table_name": "systems",
        "suffix": "csv",
        "checkpoint_id": start_training(lead, system="thvae", preset="tiny", minutes=1).pk,
        "system": "thvae",
        "edit_id": edit.pk,
        "note_id": cast.sign(record).pk,
        "review_id": record.reviews.get().pk,
        "section": "presenting",
        "format_name": "text",
        "client_id": record.client.pk,
        "consent_id": record.client.consents.get(purpose="care").pk,
        "job_id": record.jobs.first().pk,
        "post_id": cast.post_with(record, "lie awake").pk,
        "sentence_id": sentence.pk,
        "key": recorded_events(record)[0].key,
        "topic": "sleep",
        "token": invite(cast.person(Role.ADMINISTRATOR), [Role.ANNOTATOR]).split("/")[2],
    }


@pytest.fixture
def values(summarised):
    return values_for(summarised)


def responses(client, user, values):
    """What each route answers. Whatever a request changes is undone before the next."""
    client.force_login(user) if user else client.logout()
    for name, parameters in routes():
        address = reverse(name, kwargs={parameter: values[parameter] for parameter in parameters})
        for method in ROUTES[name][0].split():
            with transaction.atomic():
                yield name, getattr(client, method)(address, FORM if method == "post" else None)
                transaction.set_rollback(True)


def shows_posts(response):
    return any(words in strip_tags(response.text) for words in PRIVATE_WORDS)


def outcome(response):
    if response.status_code == 302 and response.url.startswith(reverse("account_login") + "?"):
        return "sign in"
    return "allowed" if response.status_code in (200, 302) else response.status_code


def expected(name, user, on_team):
    rule = ROUTES[name][1]
    if rule == ANYONE:
        return "allowed"
    if user is None:
        return 403 if name.startswith("api-") else "sign in"
    if rule == SIGNED_IN:
        return "allowed"
    roles = {ADMINISTRATOR: Role.ADMINISTRATOR, STUDY_LEAD: Role.STUDY_LEAD}
    if not user.has_role(roles.get(rule, Role.CLINICIAN)):
        return 403
    return 404 if rule == CARE_TEAM and not on_team else "allowed"


def test_every_route_is_known():
    assert sorted(name for name, _ in routes()) == sorted(ROUTES)


def test_each_role_gets_what_it_should_and_nothing_of_the_client(client, analysed, values):
    # Being listed on the team is not enough without the role.
    former_clinician = cast.person(Role.ANNOTATOR)
    analysed.client.care_team.add(former_clinician)
    outsiders = [None, cast.person(), former_clinician, *map(cast.person, Role), cast.person(*Role)]
    for user in outsiders:
        for name, response in responses(client, user, values):
            assert outcome(response) == expected(name, user, False), (name, user and user.roles)
            assert not shows_posts(response), name
            assert "Okafor" not in response.text, name


def test_the_care_team_gets_in_and_nothing_is_stored_or_loaded_from_elsewhere(
    client, clinician, values
):
    for name, response in responses(client, clinician, values):
        assert outcome(response) == expected(name, clinician, True), name
        assert "no-store" in response["Cache-Control"], name
        assert "default-src 'none'" in response["Content-Security-Policy"], name
        assert "unsafe" not in response["Content-Security-Policy"], name


def test_every_look_at_the_clients_words_is_audited(client, clinician, values):
    reads = Entry.objects.filter(user_id=clinician.pk, action__regex=r"\.read$|\.export\.")
    shown = set()
    for name, response in responses(client, clinician, values):
        if shows_posts(response):
            shown.add(name)
            assert reads.filter(client_id=values["client_id"]).exists(), name
    assert shown >= {"client", "posts", "post", "topic", "evidence", "event", "edit"}
    assert shown >= {"draft-note", "signed-note", "export-draft", "export-signed"}


@pytest.mark.parametrize(
    "change",
    [
        {"withdrawn_at": datetime(2025, 6, 1, tzinfo=UTC)},
        {"expires_at": datetime(2025, 6, 1, tzinfo=UTC)},
        {"posts_until": "2025-01-10"},
        {"purpose": "research"},
    ],
    ids=["withdrawn", "expired", "narrowed", "research only"],
)
def test_no_route_shows_words_that_have_left_consent(client, clinician, analysed, values, change):
    analysed.client.consents.update(**change)
    for name, response in responses(client, clinician, values):
        assert not shows_posts(response), name


def test_one_clients_things_cannot_be_reached_through_another(client, clinician, values):
    own = cast.consenting_client(clinician, name="Someone else")
    by_id = {
        name for name, parameters in routes() if sum(p.endswith("_id") for p in parameters) > 1
    }
    for name, response in responses(client, clinician, values | {"client_id": own.client.pk}):
        assert name not in by_id or response.status_code == 404, name
        assert not shows_posts(response), name
