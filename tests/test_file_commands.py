"""The commands that need no database. No test here is given one."""

import json
from io import StringIO

import pytest
from django.core.management import call_command

from ml.errors import ExplainedError
from tests import cast
from tests.installation import command


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "posts.json"
    path.write_text(cast.as_json(cast.POSTS))
    return path


def printed(*words):
    call_command(*map(str, words), stdout=(output := StringIO()))
    return output.getvalue()


def results(*words):
    return [json.loads(line) for line in printed(*words, "--json").splitlines()]


def words_at(link):
    text = list(cast.POSTS.values())[int(link["post"].lstrip("#")) - 1]
    return text[link["start"] : link["end"]]


def test_preview_lists_posts_and_what_was_skipped(tmp_path):
    (path := tmp_path / "posts.csv").write_text("date,text\n3/4/2025 09:00,hello\n4/4/2025,\n")
    assert results("preview", path, "--date-order=dmy", "--timezone=Europe/Paris") == [
        {
            "format": "table",
            "posts": [{"posted_at": "2025-04-03T09:00:00+02:00", "text": "hello"}],
            "skipped": [{"reason": "no text", "count": 1}],
        }
    ]


def test_analyse_prints_a_line_for_each_file_in_order(file, tmp_path):
    (other := tmp_path / "other.json").write_text(
        cast.as_json({"2025-03-02": "It rained yesterday."})
    )
    first, second = results("analyse", file, other)
    [statement] = first["posts"][5]["safety"]
    assert words_at(statement | {"post": "#6"}) == cast.WISH_TO_DIE
    assert [post["english"] for post in first["posts"]] == [True] * 7 + [False, True]
    assert [time["earliest"] for time in second["posts"][0]["times"]] == ["2025-03-01"]


def test_summarise_links_every_sentence(file):
    [summary] = results("summarise", file)
    keys = [section["key"] for section in summary["sections"]]
    assert keys == ["presenting", "intrapersonal", "interpersonal", "change", "strengths"]
    sentences = [s for section in summary["sections"] for s in section["sentences"]]
    assert len(sentences) >= 3
    for sentence in sentences + summary["timeline"]:
        assert all(map(words_at, sentence["evidence"]))
        assert sentence["origin"] != "quoted" or sentence["text"] == words_at(
            sentence["evidence"][0]
        )
    assert 0 <= summary["analysis_seconds"] <= summary["seconds"]


def test_an_empty_period_says_so_and_still_quotes_safety_statements(file):
    [summary] = results("summarise", file, "--from=2026-01-01")
    assert "no posts in this period" in summary["notes"][0]
    assert [words_at(link) for link in summary["safety"]] == [cast.WISH_TO_DIE]


@pytest.mark.parametrize("name", ["preview", "analyse", "summarise"])
def test_a_post_cannot_control_the_terminal(tmp_path, name):
    (path := tmp_path / "posts.json").write_text(
        cast.as_json({"2025-01-01": "I want to die \x1b[2J"})
    )
    output = printed(name, path)
    assert "I want to die" in output
    assert "\x1b" not in output


@pytest.mark.parametrize("content", [None, "date,text\n03/04/2025,x"])
def test_bad_input_gets_one_message_and_no_results(file, tmp_path, content):
    bad = tmp_path / "bad.csv"
    if content:
        bad.write_text(content)
    done = command("analyse", file, bad, "--json")
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1)
    assert "bad.csv" in done.stderr


def test_the_apis_schema_is_printed():
    schema = json.loads(printed("spectacular", "--format=openapi-json", "--fail-on-warn"))
    assert list(schema["paths"]["/api/v1/clients/"]) == ["get"]


def test_the_benchmark_times_the_papers_pipelines_in_the_same_run(tmp_path):
    (path := tmp_path / "posts.json").write_text(cast.as_json({"2025-01-01": cast.SLEEPLESS}))
    lines = printed("benchmark", path, "--only", "summary", "update").splitlines()
    assert [line[:22].strip() for line in lines] == [
        *("summary:", "grounded", "llama", "naive"),
        *("update:", "five new posts", "first summary"),
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--system=thvae"], "mhmonitor train thvae"),
        (["--no-key-phrases"], "Only thvae and llama"),
        (["--system=naive", "--no-clinical-prompts"], "clinical prompts"),
    ],
)
def test_a_system_that_cannot_run_says_why(file, options, message):
    with pytest.raises(ExplainedError, match=message):
        printed("summarise", file, *options)


def test_a_model_is_trained_on_files_and_then_evaluated_against_their_gold(tmp_path, settings):
    settings.DATA_DIR = tmp_path
    (corpus := tmp_path / "corpus.json").write_text(cast.as_json(cast.demo_story(1)))
    [losses] = results("train", "thvae", corpus, "--preset=tiny", "--max-minutes=1")
    assert losses["loss_after"] < losses["loss_before"]
    assert len(losses["kl_per_group"]) == 5

    posts = [{"id": "a", "posted_at": "2025-01-01", "text": cast.SLEEPLESS}]
    gold = {
        "summaries": ["The client sleeps badly."],
        "highlights": [{"post": "a", "start": 2, "end": 13}],
    }
    (case := tmp_path / "case.json").write_text(json.dumps({"posts": posts, "gold": gold}))
    systems = ["grounded", "thvae", "thvae-no-clinical-prompts"]
    [result] = results("evaluate", case, "--models=tiny", "--systems", *systems)
    assert result["systems"]["systems"] == ["Grounded", "TH-VAE"]
    assert result["ablations"]["systems"] == ["TH-VAE", "TH-VAE, no clinical prompts"]
    grounded, whole, ablated = result["summaries"]
    assert grounded["scores"]["mhic_sem"] > 0.5
    assert whole["raw"]["timeline"] == ablated["raw"]["timeline"] != ""


def test_changes_are_scored_without_the_help_of_their_labels(tmp_path):
    texts = [
        "Best day ever, I am so happy!",
        "I hate myself and feel hopeless.",
        "Bins on Tuesday.",
    ]
    posts = [
        {"posted_at": f"2025-01-0{n + 1}", "text": text, "switch": n == 2}
        for n, text in enumerate(texts)
    ]
    (path := tmp_path / "posts.json").write_text(json.dumps({"posts": posts}))
    [scores] = results("evaluate_changes", path)
    assert (scores["post_level"]["switch"]["f1"], scores["windowed"]["switch"]["f1"]) == (0, 1)
