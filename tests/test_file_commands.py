"""The commands that need no database. No test here is given one."""

import json
from io import StringIO

import pytest
from django.core.management import call_command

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
    [statement] = first["posts"][3]["safety"]
    assert words_at(statement | {"post": "#4"}) == cast.WISH_TO_DIE
    assert [post["english"] for post in first["posts"]] == [True] * 5 + [False, True]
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
