"""What the page says as posts arrive and are reviewed."""

import re
from datetime import date, timedelta

import pytest
from django.urls import reverse
from django.utils.html import escape, strip_tags

from ml.analysis.topics import ALWAYS_QUOTED
from summaries.scope import FEW_POSTS
from tests import cast
from timelines.services.consent import record_consent

FORTNIGHT = timedelta(14)


def words(response):
    return " ".join(strip_tags(response.text).split())


def press_mark_reviewed(browser, record, page):
    [shown] = re.findall(r'name="shown" value="([^"]+)"', page.text)
    return browser.post(reverse("review", args=[record.client.pk]), {"shown": shown}, follow=True)


@pytest.fixture
def reviewed(analysed):
    cast.review(analysed)
    return analysed


def add(record, posts, **options):
    cast.upload(record, posts, **options)
    cast.run_jobs("import", "analysis")


def test_one_click_reviews_the_new_posts_and_can_be_undone(signed_in, summarised):
    address = summarised.client.get_absolute_url()
    page = signed_in.get(address)
    assert "9 new posts" in words(page)
    after = words(press_mark_reviewed(signed_in, summarised, page))
    assert "No new posts" in after
    assert "The last post before" in after
    assert "I started sertraline yesterday." in after
    signed_in.post(reverse("undo-review", args=[summarised.client.pk, summarised.reviews.get().pk]))
    assert "9 new posts" in words(signed_in.get(address))


def test_a_post_that_arrives_while_the_page_is_open_is_not_marked(signed_in, summarised):
    page = signed_in.get(summarised.client.get_absolute_url())
    add(summarised, {"2025-03-20T09:00": "One more thing."})
    assert "Nothing was marked" in words(press_mark_reviewed(signed_in, summarised, page))
    assert not summarised.reviews


def test_posts_cannot_be_reviewed_before_they_are_analysed_or_summarised(signed_in, record):
    cast.upload(record, cast.POSTS)
    for step in ("import", "analysis"):
        cast.run_jobs(step)
        assert "Mark reviewed" not in words(signed_in.get(record.client.get_absolute_url()))


def test_new_posts_are_set_against_the_earlier_ones(signed_in, reviewed):
    add(reviewed, {"2025-03-20T02:00": cast.SLEEPLESS, "2025-03-22T09:00": "I had a panic attack."})
    page = words(signed_in.get(reviewed.client.get_absolute_url()))
    assert "2 new posts" in page
    assert "New Panic Continuing Sleep Not in these posts" in page
    assert "View of self last mentioned 20 Jan 2025; 5 posts since" in page
    assert "Earlier events Medication started" in page
    assert "I had a panic attack." in page


def test_a_post_that_consent_comes_to_cover_is_new(signed_in, analysed):
    wide = analysed.client.consents.get()
    analysed.client.consents.update(posts_from=date(2025, 3, 1))
    cast.review(analysed)
    record_consent(
        analysed, purposes=["care"], granted_on=date(2025, 1, 1), sources=wide.sources.all()
    )
    page = words(signed_in.get(analysed.client.get_absolute_url()))
    assert "6 new posts" in page
    assert "Out of order: 6 posts from before 14 Mar 2025" in page


def test_many_new_posts_are_summarised_by_themselves(signed_in, reviewed):
    add(reviewed, {f"2025-03-2{n}T09:00": f"Bus {n} was late again." for n in range(FEW_POSTS + 1)})
    cast.run_jobs("summary")
    summary = signed_in.get(reviewed.client.get_absolute_url()).context["brief"].summary
    assert all(post.text.startswith("Bus") for post in summary.posts.all())


def replay(browser, record, posts, late=2):
    """Import a fortnight at a time, with one export held back for a month. Yields each page."""
    days = sorted(date.fromisoformat(when[:10]) for when in posts)
    ends = [days[0] + FORTNIGHT * n for n in range(1, (days[-1] - days[0]) // FORTNIGHT + 3)]
    exports = [
        (
            {
                when: text
                for when, text in posts.items()
                if str(end - FORTNIGHT) <= when[:10] < str(end)
            },
            end,
        )
        for end in ends
    ]
    exports.insert(late + 2, exports.pop(late))
    for export, end in exports:
        if export:
            add(record, export, complete_until=end - timedelta(1))
            cast.run_jobs("summary")
        yield export, browser.get(record.client.get_absolute_url())


def check_the_page_tells_the_truth(record, export, page):
    brief, text = page.context["brief"], words(page)
    assert sorted(post.text for post in brief.posts) == sorted(export.values())
    if brief.is_few:
        assert all(" ".join(escape(post).split()) in text for post in export.values())
    else:
        assert {*brief.posts} <= {*brief.summary.posts.all()}
    assert export or "says nothing about how the client is" in text

    for thread in brief.continuity.unmentioned if brief.continuity else ():
        last = record.posts.get(pk=thread.latest.post_id)
        assert (
            thread.posts_since
            == record.posts.filter(
                posted_at__gt=last.posted_at, analysis__mood__isnull=False
            ).count()
        )
        assert thread.last_mentioned in text
    check_safety_is_shown(record, page)


def check_safety_is_shown(record, page):
    panel = " ".join(
        page.text.partition('class="card safety"')[2].partition("Seen before")[0].split()
    )
    statements = record.findings.filter(topic__in=ALWAYS_QUOTED).order_by(
        "post__posted_at", "start"
    )
    about_harm = statements.exclude(topic="physical_warning")
    latest = [about_harm.filter(status=status).last() for status in ("present", "past")]
    for finding in [*about_harm.filter(seen=False), *filter(None, latest)]:
        assert " ".join(escape(finding.span.of(finding.post.text)).split()) in panel
    for warning in statements.filter(topic="physical_warning", seen=False):
        assert " ".join(escape(warning.span.of(warning.post.text)).split()) in words(page)


def replay_and_check(browser, record, posts):
    seen_late = False
    for export, page in replay(browser, record, posts):
        check_the_page_tells_the_truth(record, export, page)
        seen_late |= "Out of order" in page.text
        for period in ({"posts": "all"}, {"last": "2001-01-01"}):
            check_safety_is_shown(record, browser.get(record.client.get_absolute_url(), period))
        for findings in re.findall(r'name="findings" value="([^"]+)"', page.text):
            browser.post(reverse("mark-seen", args=[record.client.pk]), {"findings": findings})
        if export:
            press_mark_reviewed(browser, record, page)
    assert seen_late
    assert record.posts.filter(reviewed__isnull=False).count() == len(posts)


@pytest.mark.parametrize("number", [1, 3])
def test_a_timeline_replayed_a_fortnight_at_a_time(signed_in, record, number):
    replay_and_check(signed_in, record, cast.demo_story(number))
