import re
from pathlib import Path

import pytest

from ml.errors import ExplainedError
from ml.temporal.events import EventFinder

MANUAL = Path(__file__).parents[4] / "docs" / "events.md"


@pytest.fixture
def with_pack(tmp_path):
    def build(text):
        path = tmp_path / "clinic.toml"
        path.write_text(text)
        return EventFinder([path])

    return build


def test_the_pack_in_the_manual_works_without_training(with_pack, months_in, finder):
    clinic = with_pack(re.search(r"```toml\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1])
    assert clinic.version != finder.version
    assert clinic.names["ect_start"] == "ECT started"
    assert clinic.treatments["ect_start"] == "ect_end"
    assert months_in("I began ECT in March.", finder=clinic) == [("ect_start", "2024-03")]
    assert months_in("My uncle began ECT in March.", finder=clinic) == []
    assert months_in("started zuranolone in May", finder=clinic) == [
        ("medication_start", "2024-05")
    ]


def test_a_pack_can_add_phrases_to_a_shipped_event(with_pack, months_in):
    clinic = with_pack('[events.job_loss]\nacts = ["got my jotters"]')
    assert months_in("I got my jotters in April.", finder=clinic) == [("job_loss", "2024-04")]


def test_the_version_is_the_same_for_the_same_files(finder):
    assert EventFinder().version == finder.version


def test_treatments_pair_each_start_with_its_end(finder):
    assert finder.treatments["medication_start"] == "medication_stop"
    assert {*finder.treatments, *finder.treatments.values()} <= set(finder.names)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("[events", "cannot be read as TOML"),
        ("[event.fall]", "not one of"),
        ("events.fall = 3", "must be a table"),
        ('[events.fall]\nacts = ["fell"]', "needs a name"),
        ('[events.fall]\nname = "Fall"\nacts = "fell"', "must be a list"),
        ('[events.fall]\nname = "Fall"\nacts = [1]', "must be in quotes"),
        ('[events.fall]\nname = "Fall"\nacts = ["fell <stairs>"]', "<stairs>"),
        ('[events.fall]\nname = "Fall"\nacts = ["... fell"]', "must begin with a word"),
        ('[events.fall]\nname = "Fall"\nended_by = "rise"', "not an event"),
        ('[events.fall]\nname = "Fall"\nspacing_days = -1', "must be from 0"),
        ('[events.fall]\nname = "Fall"\nhappens_to = "cats"', "happens_to one of"),
        ('[events.relapse]\nname = "Slip"', "exists already"),
    ],
)
def test_a_faulty_pack_is_explained(with_pack, text, complaint):
    with pytest.raises(ExplainedError, match=complaint):
        with_pack(text)


@pytest.mark.parametrize("text", ["", "[]", '{"date": {"bias": [1, 2]}, "constraint": {}}'])
def test_faulty_weights_are_explained(tmp_path, text):
    (tmp_path / "weights.json").write_text(text)
    with pytest.raises(ExplainedError, match="Train them again"):
        EventFinder(weights=tmp_path / "weights.json")
