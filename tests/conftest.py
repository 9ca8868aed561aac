import hypothesis
import pytest
from django.conf import settings
from django.core.management import call_command
from django.db import connections

from mhmonitor.accounts.models import Role
from summaries.models import Summary
from tests import cast
from timelines.installed_models import installed_models

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")


@pytest.fixture(scope="session")
def django_db_setup(django_db_blocker):
    with settings.EMBEDDED_DATABASE.running():
        with django_db_blocker.unblock():
            call_command("migrate", verbosity=0)
        yield
        connections.close_all()


@pytest.fixture(scope="session")
def models():
    return installed_models()


@pytest.fixture
def clinician(db):
    return cast.person(Role.CLINICIAN)


@pytest.fixture
def record(clinician):
    """A client who has consented to care, with no posts yet."""
    return cast.consenting_client(clinician)


@pytest.fixture
def analysed(record):
    """The same client, with the standard posts imported and analysed."""
    cast.upload(record, cast.POSTS)
    cast.run_jobs("import", "analysis")
    return record


@pytest.fixture
def summarised(analysed, summary_drafts, monkeypatch):
    """And summarised. The models write each sentence once in a run, and it is then reused."""
    monkeypatch.setattr("summaries.services.writing._drafts", lambda _: summary_drafts)
    cast.run_jobs("summary")
    summary_drafts.update(Summary.objects.get(client=analysed.client).drafts)
    return analysed


@pytest.fixture(scope="session")
def summary_drafts():
    return {}


@pytest.fixture
def signed_in(client, clinician):
    client.force_login(clinician)
    return client
