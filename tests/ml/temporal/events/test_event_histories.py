"""Several posts by one writer."""

from datetime import date

import pytest

from ml.temporal.events import Mention
from ml.temporal.events.joint import date_distribution, joint_distribution, keyword_distribution
from ml.temporal.events.mention import Candidate, Source
from ml.temporal.times.periods import Period
from ml.timeline import Span


def test_many_mentions_make_one_event_with_the_most_precise_date(events_in):
    (event,) = events_in(
        ("2023-05-10", "I got laid off yesterday."),
        ("2024-02-01", "I lost my job last year."),
        ("2024-03-01", "Since I got laid off we eat a lot of lentils."),
    )
    assert event.earliest == event.latest == date(2023, 5, 9)
    assert [post_id for post_id, _ in event.evidence] == ["p1", "p2", "p3"]
    assert event.alternatives == ((date(2023, 1, 1), date(2023, 12, 31)),)


def test_a_vague_date_does_not_fuse_two_occurrences(months_in):
    assert months_in(
        ("2023-03-15", "I relapsed yesterday."),
        ("2023-10-15", "I relapsed last night."),
        ("2024-02-01", "I relapsed last year."),
    ) == [("relapse", "2023-03"), ("relapse", "2023-10")]


def test_a_plan_that_moved_is_only_an_alternative(events_in):
    (event,) = events_in(
        ("2024-01-10", "I will start chemo on March 20."),
        ("2024-02-20", "Had my first chemo today."),
    )
    assert event.earliest == date(2024, 2, 20)
    assert (date(2024, 3, 20), date(2024, 3, 20)) in event.alternatives


def test_the_last_plan_stands_once_a_later_post_bears_it_out(months_in):
    plans = [
        ("2024-01-10", "My mastectomy is scheduled for January 25."),
        ("2024-01-22", "My mastectomy is now booked for March 5."),
    ]
    assert months_in(*plans) == []
    afterwards = ("2024-03-20", "I had my mastectomy and I am healing.")
    assert months_in(*plans, afterwards) == [("mastectomy", "2024-03")]


def test_a_plan_that_is_later_denied_is_no_event(events_in):
    assert not events_in(
        ("2024-01-10", "I start therapy on February 1."),
        ("2024-02-05", "I didn't start therapy after all."),
    )


def test_an_event_is_placed_between_a_post_before_it_and_one_after(events_in):
    (event,) = events_in(
        ("2024-03-01", "I am going to start therapy."),
        ("2024-03-25", "I'm in therapy and it is hard work."),
    )
    assert (event.earliest, event.latest) == (date(2024, 3, 1), date(2024, 3, 25))


def test_an_undatable_earlier_event_is_not_absorbed_by_a_dated_one(events_in):
    events = events_in(
        ("2024-03-01", "I attempted suicide last month."),
        ("2024-04-01", "I also tried to kill myself when I was 15."),
        born=None,
    )
    assert [event.earliest for event in events] == [date(2024, 2, 1), None]


def test_a_bare_diagnosis_belongs_to_the_field_of_the_other_posts(months_in):
    bare = ("2024-06-01", "I was diagnosed in January.")
    assert months_in(bare) == [("diagnosis", "2024-01")]
    assert ("cancer_diagnosis", "2024-01") in months_in(bare, "I started chemo in March.")


class TestJointModel:
    days = (date(2024, 2, 15), date(2024, 4, 15))
    candidates = (
        Candidate(Period.of_months(2024, 2), 0.6, Source.SENTENCE, Span(0, 1)),
        Candidate(Period.of_months(2024, 4), 0.4, Source.SENTENCE, Span(0, 1)),
        Candidate(Period.of_months(2024, 1, 12), 0.5, Source.SENTENCE, Span(0, 1)),
    )
    still_ahead = ((date(2024, 3, 10), Mention("relapse", Span(0, 1), before=0.9, after=0.1)),)

    def test_a_day_gains_from_every_window_that_holds_it(self):
        assert date_distribution(self.days, self.candidates) == pytest.approx([0.55, 0.45])

    def test_a_post_votes_for_the_side_that_it_points_to(self):
        assert keyword_distribution(self.days, self.still_ahead) == pytest.approx([0.1, 0.9])

    def test_constraints_can_overturn_the_date_classifier(self):
        joint = joint_distribution(self.days, self.candidates, self.still_ahead)
        assert joint == pytest.approx([0.7 * 0.55 + 0.3 * 0.1, 0.7 * 0.45 + 0.3 * 0.9])
