"""A table as plain data, CSV or LaTeX. Each names the models that scored it."""

import csv
import io
from dataclasses import asdict
from typing import Any

from ml.metrics.significance import ALPHA
from ml.metrics.tables import Cell, Row, Table

CSV_COLUMNS = """aspect metric better system mean low high timelines
    reference difference pairs p_value models""".split()
FORMULA_OPENINGS = tuple("=+-@＝＋－＠")
LATEX_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
    }
)


def as_data(table: Table) -> dict[str, Any]:
    """Only what JSON can hold, so the result reads the same after it has been stored."""
    return {
        "title": table.title,
        "systems": list(table.systems),
        "reference": table.reference,
        "timelines": table.timelines,
        "models": asdict(table.models),
        "rows": [
            {
                "key": row.metric.key,
                "name": row.metric.name,
                "aspect": row.metric.aspect,
                "layer": row.metric.layer.value,
                "higher_is_better": row.metric.higher_is_better,
                "decimals": row.metric.decimals,
                "cells": [_cell_data(cell) if cell else None for cell in row.cells],
            }
            for row in table.rows
        ],
    }


def as_csv(table: Table) -> str:
    """A line for each metric and system, with numbers unrounded."""
    file = io.StringIO()
    writer = csv.DictWriter(file, CSV_COLUMNS)
    writer.writeheader()
    for row in table.rows:
        for system, cell in zip(table.systems, row.cells, strict=True):
            line: dict[str, object] = {
                "aspect": row.metric.aspect,
                "metric": row.metric.name,
                "better": "higher" if row.metric.higher_is_better else "lower",
                "system": _inert(system),
                "timelines": cell.count if cell else None,
                "reference": _inert(table.reference),
                "models": table.models.description,
            }
            if cell:
                low, high = cell.interval or (None, None)
                line |= {"mean": cell.mean, "low": low, "high": high}
            if cell and (test := cell.against_reference):
                line |= {"difference": test.difference, "pairs": test.pairs}
                line |= {"p_value": test.p_value}
            writer.writerow(line)
    return file.getvalue()


def as_latex(table: Table) -> str:
    """A `table*` environment that needs no package."""
    caption = (
        f"{table.title}. Timelines: {table.timelines}. Means, 95% intervals and p-values of paired "
        f"two-tailed permutation tests against {table.reference}. The best mean is bold, and "
        f"underlined if it beats the second best at the {ALPHA} level. "
        f"{table.models.description}."
    )
    return "\n".join(
        [
            r"\begin{table*}",
            r"\centering\small",
            rf"\begin{{tabular}}{{ll{'c' * len(table.systems)}}}",
            r"\hline",
            " & ".join(map(_escaped, ["Aspect", "Metric", *table.systems])) + r" \\",
            r"\hline",
            *(_latex_row(row, table.timelines) for row in table.rows),
            r"\hline",
            r"\end{tabular}",
            rf"\caption{{{_escaped(caption)}}}",
            "\\end{table*}\n",
        ]
    )


def _cell_data(cell: Cell) -> dict[str, Any]:
    return asdict(cell) | {"interval": list(cell.interval) if cell.interval else None}


def _inert(text: str) -> str:
    """An apostrophe makes a spreadsheet show the cell as text."""
    text = " ".join(text.split())
    return f"'{text}" if text.startswith(FORMULA_OPENINGS) else text


def _escaped(text: str) -> str:
    return " ".join(text.split()).translate(LATEX_ESCAPES)


def _latex_row(row: Row, timelines: int) -> str:
    metric = row.metric
    name = _escaped(metric.name) + ("" if metric.higher_is_better else r" ($\downarrow$)")
    cells = [_latex_cell(cell, metric.decimals, timelines) if cell else "--" for cell in row.cells]
    return " & ".join([_escaped(metric.aspect), name, *cells]) + r" \\"


def _latex_cell(cell: Cell, decimals: int, timelines: int) -> str:
    mean = f"{cell.mean:.{decimals}f}"
    if cell.best:
        mean = rf"\mathbf{{{mean}}}"
    lines = [rf"\underline{{{mean}}}" if cell.beats_runner_up else mean]
    if cell.interval:
        lines.append(f"[{cell.interval[0]:.{decimals}f}, {cell.interval[1]:.{decimals}f}]")
    if cell.against_reference and (p_value := cell.against_reference.p_value) is not None:
        lines.append("p < 0.001" if p_value < 0.001 else f"p = {p_value:.3f}")
    if cell.count < timelines:
        lines.append(f"n = {cell.count}")
    stacked = r" \\ ".join(f"${line}$" for line in lines)
    return rf"\begin{{tabular}}[t]{{@{{}}c@{{}}}}{stacked}\end{{tabular}}"
