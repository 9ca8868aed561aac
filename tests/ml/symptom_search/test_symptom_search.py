import json
import math
from io import StringIO

import numpy as np
import pytest
from django.core.management import call_command
from hypothesis import given
from hypothesis import strategies as st

from ml.analysis.topics import SYMPTOMS
from ml.errors import ExplainedError
from ml.symptom_search import queries, ranking, trec
from ml.symptom_search.measures import score_run
from tests import cast

SENTENCES = {
    "s_1": "The ferry & the bus were both late.",
    "s_2": "I lie awake for hours and barely sleep.",
    "s_3": "I cried and cried all evening.",
    "s_4": "No puedo dormir desde hace muchas semanas.",
}
SLEEP, CRYING = "16", "10"


def collection(documents):
    return "".join(
        f"<DOC>\n\t<DOCNO>{docno}</DOCNO>\n<PRE>I cried.</PRE><TEXT>{text}</TEXT>\n</DOC>\n"
        for docno, text in documents.items()
    )


def printed(*words):
    call_command(*map(str, words), stdout=(output := StringIO()))
    return output.getvalue()


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "s.trec").write_text(collection(SENTENCES))
    return path


def best(run, item):
    return next(iter(trec.read_run(run.splitlines())[item]))


def test_the_default_ranks_english_sentences_for_all_21_items(file):
    run = printed("rank_symptoms", file)
    assert (best(run, SLEEP), best(run, CRYING)) == ("s_2", "s_3")
    assert len(run.splitlines()) == 21 * 3


def test_a_timelines_sentences_are_named_by_file_post_and_offset(tmp_path):
    (path := tmp_path / "posts.json").write_text(
        cast.as_json({"2025-01-01": f"Hello. {cast.SLEEPLESS}"})
    )
    assert best(printed("rank_symptoms", path, "--top=1"), SLEEP) == "1_#1_7"


def test_the_papers_runs_use_statements_and_generated_queries(file, tmp_path, models, monkeypatch):
    generated = tmp_path / "queries.jsonl"
    options = ["--encoder", models.bundle.encoder, "--queries", generated]
    assert best(printed("rank_symptoms", file, "--method=statements", *options), SLEEP) == "s_2"
    with pytest.raises(ExplainedError, match="generate_queries"):
        printed("rank_symptoms", file, "--method=generated", *options)

    monkeypatch.setattr(queries, "LONGEST_POST_TOKENS", 6)
    own = tmp_path / "own.toml"
    own.write_text("".join(f'[{key}]\nstatements = ["{name}"]\n' for key, name in SYMPTOMS.items()))
    for _ in range(2):  # The second run finds nothing left to do.
        printed(
            "generate_queries", "--per-statement=1", "--statements", own, "--queries", generated
        )
    assert len(generated.read_text().splitlines()) == 21
    assert best(printed("rank_symptoms", file, "--method=both", *options), CRYING) == "s_3"


def test_we_ship_ninety_statements():
    assert sum(map(len, queries.read_statements(queries.OUR_STATEMENTS).values())) == 90


@given(st.lists(st.integers(0, 50), max_size=30), st.integers(1, 10), st.integers(1, 7))
def test_streaming_keeps_what_a_full_sort_would(scores, keep, batch):
    documents = [trec.Document(str(n), str(score)) for n, score in enumerate(scores)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ranking, "BATCH", batch)
        [found] = ranking._best_by_column(documents, lambda x: np.float32(x)[:, None], 1, keep)
    assert [score for _, score in found] == sorted(scores, reverse=True)[:keep]


@given(st.lists(st.text("ab <>&\n").map(str.strip), max_size=5), st.integers(1, 40))
def test_a_collection_reads_the_same_wherever_its_chunks_end(texts, chunk):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(trec, "CHUNK", chunk)
        found = trec.read_collection(StringIO(collection(dict(enumerate(texts)))))
        assert [document.text for document in found] == texts


def test_a_truncated_collection_is_refused():
    with pytest.raises(ExplainedError, match="middle of document 4"):
        list(trec.read_collection(StringIO(collection(SENTENCES)[:-9])))


@pytest.mark.parametrize(
    "content",
    [
        "query,q0,docid,rel\n16,0,a,1\n16,0,b,0\n",
        "query;doc_id;relevant\r\n16;a;TRUE\r\n\r\n16;b;False",
        "16 0 a 1\n16 0 b 0",
    ],
)
def test_judgements_are_read_in_each_layout(content):
    assert trec.read_qrels(StringIO(content)) == {"16": {"a": 1, "b": 0}}


def test_the_measures_match_a_case_worked_by_hand(tmp_path):
    # Relevant documents stand first and third, and a third relevant one is not retrieved.
    (run := tmp_path / "run").write_text("1 Q0 c 0003 1 x\n1 Q0 a 0001 3 x\n1 Q0 b 0002 2 x\n")
    (qrels := tmp_path / "qrels").write_text("1 0 a 1\n1 0 b 0\n1 0 c 1\n1 0 d 1\n")
    assert json.loads(printed("score_run", run, qrels, "--json")) == pytest.approx(
        {
            "AP": (1 + 2 / 3) / 3,
            "R-precision": 2 / 3,
            "P@10": 0.2,
            "NDCG@1000": (1 + 1 / 2) / (1 + 1 / math.log2(3) + 1 / 2),
        }
    )


def test_an_item_that_the_run_leaves_out_counts_against_it():
    assert score_run({"1": {"a": 1.0}}, {"1": {"a": 1}, "2": {"a": 1}})["AP"] == 0.5
