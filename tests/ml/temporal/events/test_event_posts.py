"""Single posts, written on 12 June 2024. None of them is in the training corpus."""

import pytest


@pytest.mark.parametrize(
    ("text", "event_type", "month"),
    [
        ("They diagnosed me with OCD in February.", "diagnosis", "2024-02"),
        ("i was diagnosed w anxiety when i was 25", "diagnosis", "2015-10"),
        ("I've been seeing a counsellor for three months.", "therapy_start", "2024-03"),
        ("I stopped going to therapy in April.", "therapy_end", "2024-04"),
        ("started setraline 2 months ago", "medication_start", "2024-04"),
        ("I hated the quetiapine and came off it in March.", "medication_stop", "2024-03"),
        ("I was sectioned in October 2021.", "hospital_admission", "2021-10"),
        ("I was in hospital for ten days in March.", "hospital_admission", "2024-03"),
        ("I overdosed on Monday.", "suicide_attempt", "2024-06"),
        ("A year sober, and last Friday I caved.", "relapse", "2024-06"),
        ("My gran, who brought me up, died in January.", "bereavement", "2024-01"),
        ("It has been four months since my father's death.", "bereavement", "2024-02"),
        ("me and ollie split up in may", "relationship_end", "2024-05"),
        ("just got made redundant", "job_loss", "2024-06"),
        ("I went to A&E on Sunday.", "emergency_visit", "2024-06"),
        ("My doctor referred me in March.", "referral", "2024-03"),
        ("I was dx with IDC in 9/2022.", "cancer_diagnosis", "2022-09"),
        ("I had my mastecomy in April.", "mastectomy", "2024-04"),
        ("Finished rads last November!", "radiation_end", "2023-11"),
        ("I lost my job. That was in February.", "job_loss", "2024-02"),
        ("Saw the psychiatrist on 20 May. She prescribed lithium.", "medication_start", "2024-05"),
        ("Fifth session with my counsellor today.", "therapy_start", "2024-05"),
    ],
)
def test_an_event_is_found_and_dated(months_in, text, event_type, month):
    assert months_in(text) == [(event_type, month)]


@pytest.mark.parametrize(
    "text",
    [
        "My niece started therapy in April.",
        "Gareth's started lithium.",
        "They started my son on fluoxetine in May.",
        "She has OCD, diagnosed in 2020.",
        "Grandpa is better. Finished chemo in May and is driving again.",
        "My boss's father died on Monday.",
        "My parents, who have been divorced for years, are both coming.",
        "I wasn't fired last week.",
        "I have never attempted suicide.",
        "He prescribed Prozac in May but I never took it.",
        "If I relapse this weekend I'll ring you.",
        "I nearly got sacked on Friday.",
        "I dreamed last night that we broke up.",
        "I start counselling next Tuesday.",
        "Has anyone come off lithium this year?",
        "My headphones died yesterday.",
        "Started physical therapy in March.",
        "overdosed on flapjack last night",
        "I was diagnosed with asthma in May.",
        "I stopped taking my allergy tablets last week.",
    ],
)
def test_what_did_not_happen_to_the_writer_is_left_out(events_in, text):
    assert events_in(text) == []


def test_an_event_with_no_date_is_listed_as_undated(events_in):
    (event,) = events_in("I have been hospitalised before.")
    assert (event.type, event.earliest, event.latest) == ("hospital_admission", None, None)


def test_an_age_without_a_birth_date_leaves_the_event_undated(events_in):
    (event,) = events_in("I tried to kill myself when I was 17.", born=None)
    assert (event.type, event.earliest) == ("suicide_attempt", None)


def test_each_event_in_a_list_takes_its_own_date(months_in):
    assert months_in("Dx with DCIS in Aug 2019, lumpectomy in Sept, started rads in Nov.") == [
        ("cancer_diagnosis", "2019-08"),
        ("lumpectomy", "2019-09"),
        ("radiation_start", "2019-11"),
    ]


def test_a_change_of_medicine_is_a_stop_and_a_start(months_in):
    assert months_in("I switched from citalopram to duloxetine in March.") == [
        ("medication_start", "2024-03"),
        ("medication_stop", "2024-03"),
    ]


def test_evidence_is_the_sentence_in_code_points(events_in):
    text = "🌧️ Grim week. I got fired on Monday. Send biscuits."
    ((post_id, span),) = events_in(text)[0].evidence
    assert (post_id, span.of(text)) == ("p1", "I got fired on Monday.")
