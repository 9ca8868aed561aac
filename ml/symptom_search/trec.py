"""eRisk's files: sentence collections, runs and relevance judgements."""

import html
import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple, TextIO

from ml.errors import ExplainedError

CHUNK = 1 << 20
LONGEST_DOCUMENT = 1 << 20  # characters
# The collections hold bare ampersands and brackets, so an XML parser would refuse them.
DOCUMENT_END = re.compile(r"</DOC>", re.IGNORECASE)
DOCNO = re.compile(r"<DOCNO>\s*([^\s<]+)\s*</DOCNO>", re.IGNORECASE)
TEXT_TAG = re.compile(r"</?TEXT>", re.IGNORECASE)
ENTITY = re.compile(r"&(?:\w+|#\w+);")
RELEVANCE = {"0": 0, "false": 0, "1": 1, "true": 1}

Scores = dict[str, dict[str, float]]  # by query, then by document


class Document(NamedTuple):
    docno: str
    text: str


def is_collection(beginning: bytes) -> bool:
    return re.match(rb"(?:\xef\xbb\xbf)?\s*<DOC>", beginning, re.IGNORECASE) is not None


def read_collection(file: TextIO) -> Iterator[Document]:
    """Stream the documents. Only `TEXT` is read, as only it is judged."""
    rest, count = "", 0
    for chunk in iter(partial(file.read, CHUNK), ""):
        *blocks, rest = DOCUMENT_END.split(rest + chunk)
        for block in blocks:
            count += 1
            docno, parts = DOCNO.search(block), TEXT_TAG.split(block)
            if not docno or len(parts) != 3:
                raise ExplainedError(f"Document {count} needs one DOCNO and one TEXT.")
            yield Document(docno[1], ENTITY.sub(lambda e: html.unescape(e[0]), parts[1]).strip())
        if len(rest) > LONGEST_DOCUMENT:
            raise ExplainedError(f"Document {count + 1} is over {LONGEST_DOCUMENT:,} characters.")
    if rest.strip():
        raise ExplainedError(f"The file ends in the middle of document {count + 1}.")


def run_lines(rankings: Iterable[list[tuple[str, float]]], name: str) -> Iterator[str]:
    for query, ranking in enumerate(rankings, 1):
        for rank, (docno, score) in enumerate(ranking, 1):
            yield f"{query} Q0 {docno} {rank} {score:.8g} {name}"


def read_run(lines: Iterable[str]) -> Scores:
    run: Scores = {}
    for number, fields in _rows(lines):
        try:
            query, _, docno, _, score, _ = fields
            run.setdefault(str(int(query)), {})[docno] = float(score)
        except ValueError:
            raise ExplainedError(f"Line {number} is not: item Q0 docno rank score name.") from None
    return run


def read_qrels(lines: Iterable[str]) -> dict[str, dict[str, int]]:
    """Reads TREC's layout and both of eRisk's, which differ in header, columns and spelling."""
    qrels: dict[str, dict[str, int]] = {}
    for number, (query, *fields) in _rows(lines):
        if not qrels and not query.isdecimal():
            continue  # a title or the header
        if (
            not query.isdecimal()
            or len(fields) not in (2, 3)
            or fields[-1].lower() not in RELEVANCE
        ):
            raise ExplainedError(f"Line {number} is not: item [0] docno relevance (0 or 1).")
        qrels.setdefault(str(int(query)), {})[fields[-2]] = RELEVANCE[fields[-1].lower()]
    if not qrels:
        raise ExplainedError("The file holds no judgements.")
    return qrels


def _rows(lines: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(lines, 1):
        if fields := re.findall(r'[^\s,;"]+', line):
            yield number, fields
