"""The paper's two kinds of query: questionnaire statements, and posts generated from them."""

import json
import tomllib
from collections import Counter
from pathlib import Path

from ml.analysis.topics import SYMPTOMS
from ml.errors import ExplainedError
from ml.runtime.language_model import LanguageModel, Message, Prompt
from ml.timeline import Progress

OUR_STATEMENTS = Path(__file__).with_name("statements.toml")
LONGEST_POST_TOKENS = 70
PROMPT = (
    "Write a Reddit post of two or three sentences, in English and in the first person. "
    "Tell of one specific personal experience and how it felt. Give only the post.\n"
    "Topic: {symptom}.\nIt must show this without using the same words: {statement}"
)

Queries = dict[str, list[str]]  # by symptom


def read_statements(path: Path) -> Queries:
    try:
        tables = tomllib.loads(path.read_text("utf-8-sig"))
        statements = {symptom: tables[symptom]["statements"] for symptom in SYMPTOMS}
        if all(isinstance(s, list) and s and all(map(str.strip, s)) for s in statements.values()):
            return statements
    except OSError as error:
        raise ExplainedError(f"{path}: {error.strerror}.") from None
    except (KeyError, TypeError, ValueError):
        pass
    raise ExplainedError(f"{path} must be TOML with a list of `statements` for each symptom.")


def read_generated(path: Path) -> Queries:
    queries: Queries = {symptom: [] for symptom in SYMPTOMS}
    for row in _rows(path):
        queries[row["symptom"]].append(row["text"])
    if not all(queries.values()):
        raise ExplainedError(
            "This method needs generated queries: run `mhmonitor generate_queries`."
        )
    return queries


def generate(
    statements: Queries, per_statement: int, path: Path, model: LanguageModel, progress: Progress
) -> None:
    """Add posts to `path` until each statement has enough. An interrupted run carries on.

    The paper asks for thirty in one answer, which a small model cannot keep varied.
    """
    have = Counter((row["symptom"], row["statement"]) for row in _rows(path))
    wanted = [
        (symptom, statement, seed)
        for seed in range(per_statement)
        for symptom, texts in statements.items()
        for statement in texts
        if seed >= have[symptom, statement]
    ]
    with path.open("a", buffering=1) as file:
        for done, (symptom, statement, seed) in enumerate(wanted, 1):
            prompt = PROMPT.format(symptom=SYMPTOMS[symptom].lower(), statement=statement)
            reply = model.reply(
                Prompt(
                    [Message("user", prompt)],
                    LONGEST_POST_TOKENS,
                    opening="I",
                    one_line=True,
                    temperature=0.9,
                    seed=seed,
                )
            )
            row = {"symptom": symptom, "statement": statement, "text": reply.text.strip('"')}
            file.write(json.dumps(row) + "\n")
            progress(done, len(wanted))


def _rows(path: Path) -> list[dict[str, str]]:
    try:
        rows = [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []
        if all(row["symptom"] in SYMPTOMS and row["statement"] and row["text"] for row in rows):
            return rows
    except (KeyError, OSError, TypeError, ValueError):
        pass
    raise ExplainedError(f"{path} is not a file that `mhmonitor generate_queries` wrote.")
