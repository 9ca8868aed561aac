import pytest
from django.db import DatabaseError, connection, transaction
from django.utils import timezone

from mhmonitor.accounts.models import Invitation, Role, User
from mhmonitor.accounts.services import invite, invite_first_administrator
from mhmonitor.audit import services as audit
from tests import cast

pytestmark = pytest.mark.django_db
PASSWORD = "seven herons by the weir"
FORM = {"name": "Sam", "email": "Sam@Example.org", "password": PASSWORD, "repeated": PASSWORD}


@pytest.mark.parametrize(
    ("answer", "roles"),
    [({}, ["administrator"]), ({"works_alone": "on"}, ["administrator", "clinician"])],
)
def test_the_first_link_makes_an_administrator_once(client, answer, roles):
    link = invite_first_administrator()
    client.post(link, FORM | answer)
    assert User.objects.get(email="sam@example.org").roles == roles
    assert client.get(link).status_code == 404
    assert invite_first_administrator() is None


def test_a_restart_replaces_the_first_link(client):
    old, new = invite_first_administrator(), invite_first_administrator()
    assert [client.get(link).status_code for link in (old, new)] == [404, 200]


def test_an_invited_person_cannot_make_themselves_a_clinician(client):
    link = invite(cast.person(Role.ADMINISTRATOR), [Role.ANNOTATOR])
    client.post(link, FORM | {"works_alone": "on"})
    assert User.objects.get(email="sam@example.org").roles == ["annotator"]


def test_a_link_expires(client):
    link = invite_first_administrator()
    Invitation.objects.update(expires_at=timezone.now())
    assert client.post(link, FORM).status_code == 404


@pytest.mark.parametrize(
    ("change", "message"),
    [({"password": "short", "repeated": "short"}, "too short"), ({"repeated": "x"}, "differ")],
)
def test_a_bad_password_keeps_the_link(client, change, message):
    link = invite_first_administrator()
    assert message in client.post(link, FORM | change).text
    assert client.get(link).status_code == 200


def test_guessing_passwords_is_cut_off(client):
    client.post(invite_first_administrator(), FORM)
    client.logout()
    for guess in [*"abcdef", PASSWORD]:
        answer = client.post("/accounts/login/", {"login": FORM["email"], "password": guess})
    assert "Too many failed login attempts" in answer.text


def test_an_ended_sign_in_takes_a_polling_page_to_the_form(client, record):
    headers = {"HX-Request": "true", "HX-Current-URL": "http://testserver/clients/"}
    answer = client.get(f"{record.client.get_absolute_url()}progress/", headers=headers)
    assert answer["HX-Redirect"] == "/accounts/login/?next=/clients/"


@pytest.mark.parametrize(
    "statement",
    ["UPDATE audit_entry SET action = 'x'", "DELETE FROM audit_entry", "TRUNCATE audit_entry"],
)
def test_the_database_refuses_to_change_the_audit(statement):
    audit.record("user.join", user=cast.person())
    with pytest.raises(DatabaseError, match="only be added to"), transaction.atomic():
        connection.cursor().execute(statement)


def test_an_audit_entry_needs_a_person_or_a_job():
    with pytest.raises(DatabaseError, match="names_its_actor"):
        audit.record("client.add")
