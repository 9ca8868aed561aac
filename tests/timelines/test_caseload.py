from datetime import date, timedelta

import pytest
from django.urls import reverse

from tests import cast
from timelines.services.consent import record_consent


def names(response):
    return [client.name for client in response.context["clients"]]


@pytest.fixture
def caseload(clinician, analysed):
    """Wren has unseen statements and is reviewed; Abel has a new post; Zoe's consent is ending."""
    cast.review(analysed)
    abel = cast.consenting_client(clinician, name="abel Marsh")
    cast.upload(abel, {"2025-03-30T09:00": "The tulips are up."})
    cast.run_jobs("import", "analysis")
    return cast.consenting_client(
        clinician, name="Zoe Marsh", expires_on=date.today() + timedelta(9)
    )


@pytest.mark.parametrize(
    ("order", "initials"),
    [
        ("name", "aWZ"),
        ("nonsense", "aWZ"),
        ("unseen", "WaZ"),
        ("new", "aWZ"),
        ("last_post", "ZWa"),
        ("last_import", "ZWa"),
        ("last_review", "aZW"),
        ("consent_ends", "ZaW"),
    ],
)
def test_each_order_puts_first_those_who_need_attention(signed_in, caseload, order, initials):
    listed = names(signed_in.get(reverse("caseload"), {"order": order}))
    assert "".join(name[0] for name in listed) == initials


def test_a_row_holds_what_has_happened_since_the_last_look(signed_in, caseload):
    abel, wren, zoe = signed_in.get(reverse("caseload")).context["clients"]
    assert (abel.new, abel.unseen, abel.last_review) == (1, 0, None)
    assert (wren.new, wren.unseen, bool(wren.last_review)) == (0, 1, True)
    assert (zoe.ends_soon, zoe.last_import) == (True, None)


def test_a_renewed_consent_is_not_about_to_expire(signed_in, caseload):
    record_consent(caseload, purposes=["care"], granted_on=date.today(), sources=caseload.sources)
    assert "Ends " not in signed_in.get(reverse("caseload")).text


def test_clients_are_found_by_any_parts_of_their_name(signed_in, caseload):
    assert names(signed_in.post(reverse("caseload"), {"name": "marsh"})) == [
        "abel Marsh",
        "Zoe Marsh",
    ]
    assert names(signed_in.post(reverse("caseload"), {"name": "Marsh zo"})) == ["Zoe Marsh"]
    assert names(signed_in.post(reverse("caseload"), {"name": "%"})) == []
