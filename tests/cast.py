"""Invented people and posts, set up through the services that the pages use."""

import json
import uuid
from datetime import date, timedelta

from django.core.files.base import ContentFile

from mhmonitor.accounts.models import User
from mhmonitor.demo.seed import CLIENTS
from mhmonitor.jobs import runner
from mhmonitor.jobs.models import Job
from ml.timeline import Period
from summaries.brief import Brief
from summaries.case_note import case_note, digest
from summaries.scope import Scope
from summaries.services.signing import sign_off
from timelines.services.clients import add_client
from timelines.services.consent import record_consent
from timelines.services.importing import start_import
from timelines.services.reviews import mark_reviewed
from timelines.studies import freeze_timeline

SLEEPLESS = "I can't sleep at all, I lie awake every night until dawn."
WISH_TO_DIE = "I want to kill myself."
POSTS = {
    "2025-01-06T09:00": "The number 9 bus has a new timetable.",
    "2025-01-08T12:00": "Does anyone know when the library opens?",
    "2025-01-09T12:00": "The parcel went to number 14 again.",
    "2025-01-12T03:10": f"🌙 {SLEEPLESS} The boiler ticks.",
    "2025-01-20T22:30": "I hate myself and I feel so worthless.",
    "2025-02-02T23:45": f"Everything is hopeless. {WISH_TO_DIE}",
    "2025-03-10T18:00": "My sister came over and listened to me, she has been so supportive.",
    "2025-03-12T12:00": "Hoy hemos ido al mercado y después cocinamos una sopa de verduras.",
    "2025-03-14T08:00": "I started sertraline yesterday.",
}


def demo_story(number):
    """One of the demo's invented clients, as it would stand on 1 June 2025."""
    path = CLIENTS / f"{number}.json"
    return {
        f"{date(2025, 6, 1) - timedelta(post['days_ago'])}T{post['time']}": post["text"]
        for post in json.loads(path.read_text())["posts"]
    }


def person(*roles):
    return User.objects.create(email=f"{uuid.uuid4().hex}@example.org", name="Sam", roles=[*roles])


def consenting_client(clinician, name="Wren Okafor", timezone="UTC", **consent):
    record = add_client(clinician, name=name, timezone=timezone)
    terms = {"purposes": ["care"], "granted_on": date(2025, 1, 1), "new_source": "Diary"}
    record_consent(record, **terms | consent)
    return record


def as_json(posts):
    listed = [{"posted_at": when, "text": text} for when, text in posts.items()]
    return json.dumps({"posts": listed})


def upload(record, posts, source=None, **options):
    """`posts` maps times to texts, or is the content of a file."""
    content = posts if isinstance(posts, str) else as_json(posts)
    return start_import(
        record,
        source=source or record.sources.first(),
        file=ContentFile(content.encode(), "wren-okafor.txt"),
        **{"complete_until": date(2025, 4, 1)} | options,
    )


def run_jobs(*kinds):
    """Do what a worker would, here and inside the test's transaction."""
    while job := Job.objects.filter(state="queued", kind__in=kinds).order_by("created_at").first():
        runner.run(job.pk)


def review(record):
    """Mark the new posts as reviewed."""
    posts = Scope.new_in(record).posts(record)
    mark_reviewed(record, posts, posts.key())


def sign(record):
    brief = Brief(record, Scope.new_in(record))
    return sign_off(record, brief, digest(case_note(brief)))


def studied(record, lead, use="practice"):
    """A timeline of all the client's posts, once they agree to research and to training."""
    terms = {"purposes": ["research", "training"], "granted_on": date(2025, 1, 1)}
    record_consent(record, sources=record.sources, **terms)
    return freeze_timeline(lead, record.client, "All", use, Period())


def post_with(record, words):
    return record.posts.get(text__contains=words)
