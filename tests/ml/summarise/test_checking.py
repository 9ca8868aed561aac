import pytest

from ml.runtime.nli import EntailmentModel
from ml.summarise import tuned
from ml.summarise.checking import are_supported, keeps_to_its_source

OFFER = "The nurse offered me zopiclone and I said no thanks, I'd rather lie awake."
LEAVING = "She took the dog and drove to her mother's. I sat on the stairs all night."


@pytest.fixture(scope="module")
def checker():
    return EntailmentModel(tuned.CHECKER, tuned.CHECKER_ADAPTER)


@pytest.mark.parametrize(
    ("excerpt", "claim", "supported"),
    [
        (OFFER, "Declined zopiclone from the nurse", True),
        (OFFER, "Accepted zopiclone from the nurse", False),
        (LEAVING, "Sat on the stairs all night", True),
        (LEAVING, "Took the dog and drove to their mother's", False),
    ],
)
def test_the_shipped_checker_minds_negation_and_who_did_what(checker, excerpt, claim, supported):
    assert are_supported([([excerpt], claim)], checker) == [supported]


@pytest.mark.parametrize(
    "claim",
    [
        'Said "feeling low".',
        "Said I feel low.",
        "Felt low with depression.",
        "Felt low for 3 weeks.",
        "Felt low in their sister's flat.",
        "Felt low in the flat with Ingrid.",
        "Felt low in the flat with Theo.",
        "Marcus felt low.",
        "Felt low and suicidal.",
        "Felt low and wanted to die.",
    ],
)
def test_a_claim_may_not_pose_as_a_quote_or_add_a_diagnosis_number_or_person(
    models, monkeypatch, claim
):
    monkeypatch.setattr("ml.summarise.checking.SUPPORTED", 1e-9)
    source = ["Feeling low in the flat for weeks."]
    assert are_supported([(source, claim), (source, "Felt low.")], models.nli) == [False, True]


def test_a_deed_stays_with_whoever_did_it():
    assert not keeps_to_its_source(LEAVING, "Drove away with the dog")
    assert keeps_to_its_source(LEAVING, "Sat on the stairs")
