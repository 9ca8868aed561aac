"""The rules that carry the packs over to wording they do not list. Posts are of 12 June 2024."""

from datetime import date

import pytest


@pytest.mark.parametrize(
    ("text", "event_type", "month"),
    [
        ("I learned in April that I have OCD.", "diagnosis", "2024-04"),
        ("Saw the psychiatrist on Monday. Severe depression.", "diagnosis", "2024-06"),
        ("My GP said that the name for all this is OCD, back in May.", "diagnosis", "2024-05"),
        ("He left me a month ago.", "relationship_end", "2024-05"),
        ("My (30F) partner (32M) of six years broke it off in May.", "relationship_end", "2024-05"),
        ("It is three months since Noah and I split up.", "relationship_end", "2024-03"),
        ("The mill shut in March and I have been unemployed ever since.", "job_loss", "2024-03"),
        ("I had to leave my job in February.", "job_loss", "2024-02"),
        ("A close friend of mine died in April.", "bereavement", "2024-04"),
        ("Mum died in January, and my brother sold her flat in May.", "bereavement", "2024-01"),
        ("On Monday I drank for the first time in three years.", "relapse", "2024-06"),
        ("They started olanzapine in March.", "medication_start", "2024-03"),
        ("Six weeks PFC!", "chemo_end", "2024-05"),
    ],
)
def test_an_event_is_found_and_dated(months_in, text, event_type, month):
    assert months_in(text) == [(event_type, month)]


@pytest.mark.parametrize(
    "text",
    [
        "ellie got sacked yesterday",
        "They started her on lithium in May.",
        "A friend of his died last week.",
        "died six times on that level last night",
        "He left me a voicemail on Monday.",
        "I was meant to start therapy in April.",
        "I want to sell up and start therapy this month.",
        "Go to rehab",
        "Today is the anniversary of my father's death.",
        "I lost my patience with my daughter on Sunday.",
    ],
)
def test_no_event_is_dated(months_in, text):
    assert months_in(text) == []


def test_each_date_in_a_list_is_an_occurrence(months_in):
    assert months_in("I was sectioned twice, once in May 2019 and again in March 2022.") == [
        ("hospital_admission", "2019-05"),
        ("hospital_admission", "2022-03"),
    ]


def test_a_plan_with_no_year_looks_ahead(events_in):
    (event,) = events_in(
        ("2024-06-12", "Counselling: first appointment 2 July."),
        ("2024-07-20", "I had my first counselling session and it went well."),
    )
    assert event.earliest == date(2024, 7, 2)


class TestEarlierPosts:
    BELL = ("2024-06-12", "Rang the bell yesterday!")

    def test_words_with_no_topic_are_no_event(self, events_in):
        assert events_in(self.BELL) == []

    def test_the_topic_last_spoken_of_takes_them(self, months_in):
        found = months_in(
            ("2024-02-01", "Chemo is grim."), ("2024-05-20", "Radiotherapy is dull."), self.BELL
        )
        assert found == [("radiation_end", "2024-06")]

    def test_a_topic_is_forgotten_in_time(self, months_in):
        assert months_in(("2023-06-01", "Chemo is grim."), self.BELL) == []

    def test_background_makes_drinking_a_relapse(self, events_in, months_in):
        sober, drank = ("2024-05-01", "Still sober."), "Got drunk on Saturday."
        assert events_in(sober) == events_in(drank) == []
        assert months_in(sober, drank) == [("relapse", "2024-06")]
