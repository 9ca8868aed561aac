import json
import subprocess
import sys
from datetime import date, datetime, time
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from ml.temporal.events import Mention, assemble_events
from ml.temporal.times import find_times
from ml.timeline import Post

PIECES = (
    "I|my mum|she|Sam's|not|if|was|will|and|but|since|who|that was|started|stopped|it|sertraline"
    "|therapy|third session|died|funeral|diagnosed|chemo|relapsed|sober|got fired|left|broke up"
    "|home from hospital|today|in May|last year|next week|for 3 months|when I was 12|years ago"
    '|,|.|?|"|\n|-|🙂|İ'
).split("|")
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=25).map(" ".join)
histories = st.lists(st.tuples(st.dates(date(2023, 1, 1), date(2024, 1, 1)), texts), max_size=6)
quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def mentions_in(finder, history):
    posts = [Post(str(n), datetime.combine(day, time()), x) for n, (day, x) in enumerate(history)]
    return [
        (post.id, post.day, mention)
        for post in posts
        for mention in finder.mentions(post, find_times(post.text, post.day))
    ]


@quick
@given(histories)
def test_every_event_has_evidence_and_an_ordered_range_that_has_begun(finder, history):
    for event in assemble_events(mentions_in(finder, history)):
        assert event.evidence
        for post_id, span in event.evidence:
            assert 0 <= span.start < span.end <= len(history[int(post_id)][1])
        assert all(earliest <= latest for earliest, latest in event.alternatives)
        if event.earliest or event.latest:
            assert event.earliest <= event.latest <= max(day for day, _ in history)


@quick
@given(histories)
def test_mentions_survive_storage_and_may_come_back_in_any_order(finder, history):
    mentions = mentions_in(finder, history)
    stored = [
        (post_id, day, Mention.from_json(json.loads(json.dumps(mention.to_json()))))
        for post_id, day, mention in mentions
    ]
    assert stored == mentions
    by_post_backwards = sorted(stored, key=lambda row: row[0], reverse=True)
    assert assemble_events(by_post_backwards) == assemble_events(mentions)


def test_a_stored_mention_holds_none_of_the_posts_words(finder):
    history = [(date(2024, 6, 12), "Okonkwo put me on sertraline in May")]
    ((_, _, mention),) = mentions_in(finder, history)
    stored = json.dumps(mention.to_json()).lower()
    assert "okonkwo" not in stored and "sertraline" not in stored


def test_importing_the_package_loads_nothing_heavy():
    code = "import sys, ml.temporal.events; print(*{m.split('.')[0] for m in sys.modules})"
    root = Path(__file__).parents[4]
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True).split()
    assert not {"django", "numpy", "scipy", "sklearn", "torch"}.intersection(loaded)
