"""Tables of dates and texts, as spreadsheets and other programs save them."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from timelines.importers.dates import read_dates
from timelines.importers.export import LONGEST_ID, BadFileError, Export, ImportedPost, Options

SEPARATORS = (",", ";", "\t", "|")
ROWS_SEARCHED_FOR_HEADER = 30
# Names in lower case without spaces or punctuation; the best first.
COLUMN_NAMES = {
    "date": """postedat createdat datetime timestamp createdutc fulldate date postdate dateposted
        entrydate posted created published when day time""".split(),
    "text": """text fulltext body content post posttext entry message note notes comment tweet
        caption journal diary""".split(),
    "time": ["time"],
    "title": ["title", "subject"],
    "author": ["author", "writer", "sender", "username", "user", "name", "from"],
    "id": ["id", "postid"],
}

csv.field_size_limit(
    2**31 - 1
)  # An overlong post is skipped and counted; it must not stop the file.


@dataclass(frozen=True)
class Row:
    line: int
    cells: dict[str, str]  # by role; a column that the table lacks is absent

    def __getitem__(self, role: str) -> str:
        return self.cells.get(role, "")

    @property
    def when(self) -> str:
        return self["date"] if ":" in self["date"] else f"{self['date']} {self['time']}"


def read(text: str, options: Options) -> Export:
    export = Export("table")
    rows = _by_author(list(_rows(text)), options.author, export)
    dates = read_dates([row.when for row in rows], options)
    ids = [row["id"] for row in rows]
    has_ids = len(set(ids)) == len(ids) and all(0 < len(name) <= LONGEST_ID for name in ids)
    for row, written in zip(rows, dates, strict=True):
        words = "\n\n".join(filter(None, [row["title"], row["text"]]))
        if words and (written is None or not row["date"]):
            export.skipped["unreadable date"] += 1
        elif written is None:
            export.skipped["no text"] += 1
        else:
            export.add(ImportedPost(row["id"] if has_ids else f"#{row.line}", written, words))
    return export


def _rows(text: str) -> Iterator[Row]:
    separator, skip, columns, width = _find_header(text)
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, strict=True)
    line = 1
    try:
        for place, cells in enumerate(reader):
            cells = [cell.strip() for cell in cells]
            if place > skip and any(cells) and _columns(cells[:width]) != columns:
                if any(cells[width:]):
                    raise BadFileError(
                        f"Line {line} has more cells than the header. Text that holds "
                        f"{separator!r} must stand in double quotes."
                    )
                yield Row(line, {role: "".join(cells[at : at + 1]) for role, at in columns.items()})
            line = reader.line_num + 1
    except csv.Error:
        raise BadFileError(
            f"The double quotes of the row at line {line} do not pair up. "
            "A quote inside quoted text must be doubled."
        ) from None


def _find_header(text: str) -> tuple[str, int, dict[str, int], int]:
    """The separator, the header's place among the rows, its columns by role, and its width."""
    for separator in SEPARATORS:
        rows = csv.reader(io.StringIO(text[:100_000], newline=None), delimiter=separator)
        for place, cells in enumerate(islice(rows, ROWS_SEARCHED_FOR_HEADER)):
            columns = _columns(cells)
            if {"date", "text"} <= columns.keys():
                return separator, place, columns, len(cells)
    raise BadFileError(
        'No header row was found. A table needs a column named "date" and one named "text".'
    )


def _columns(cells: list[str]) -> dict[str, int]:
    names = [re.sub(r"[\W_]", "", cell[:40]).lower() for cell in cells]
    columns: dict[str, int] = {}
    for role, candidates in COLUMN_NAMES.items():
        found = next((names.index(name) for name in candidates if name in names), None)
        if found is not None and found not in columns.values():
            columns[role] = found
    return columns


def _by_author(rows: list[Row], author: str | None, export: Export) -> list[Row]:
    writers = {row["author"].casefold() for row in rows} - {""}
    if author is None and len(writers) <= 1:
        return rows
    if not writers:
        raise BadFileError('You named a writer, but the table has no column named "author".')
    if author is None:
        raise BadFileError(
            f"The table has {len(writers)} writers. "
            "Name the client as the writer (--author on the command line)."
        )
    own = [row for row in rows if row["author"].casefold() == author.strip().casefold()]
    if not own:
        raise BadFileError("The writer that you named is not in the table.")
    if len(own) < len(rows):
        export.skipped["another writer"] = len(rows) - len(own)
    return own
