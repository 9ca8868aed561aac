from datetime import date, datetime

import pytest

from ml.temporal.events import EventFinder, assemble_events
from ml.temporal.times import find_times
from ml.timeline import Post


@pytest.fixture(scope="session")
def finder():
    return EventFinder()


@pytest.fixture(scope="session")
def events_in(finder):
    """The events in posts, each a text posted on 12 June 2024 or a (day, text) pair."""

    def run(*posts, finder=finder, born=date(1990, 4, 20)):
        mentions = []
        for number, written in enumerate(posts, 1):
            day, text = ("2024-06-12", written) if isinstance(written, str) else written
            post = Post(f"p{number}", datetime.fromisoformat(day), text)
            times = find_times(text, post.day, birth_date=born)
            mentions += [(post.id, post.day, each) for each in finder.mentions(post, times)]
        return assemble_events(mentions)

    return run


@pytest.fixture(scope="session")
def months_in(events_in):
    """Each dated event as its type and the month in the middle of its range."""

    def run(*posts, **options):
        return [
            (event.type, f"{event.earliest + (event.latest - event.earliest) / 2:%Y-%m}")
            for event in events_in(*posts, **options)
            if event.earliest
        ]

    return run
