"""Runs the lines of each folder's script that read the table, and prints their values as JSON."""

import ast
import contextlib
import json
import sys
import traceback
import warnings
from pathlib import Path

import pandas as pd

NAMES = {"X", "y", "groups", "X_unlabelled", "X_new"}


def reading_lines(source: str) -> ast.Module:
    """The statements up to the last that sets one of the table's names."""
    statements = ast.parse(source).body

    def sets_table(statement: ast.stmt) -> bool:
        stored = (node for node in ast.walk(statement) if isinstance(getattr(node, "ctx", None), ast.Store))
        return not isinstance(statement, ast.FunctionDef) and any(getattr(node, "id", "") in NAMES for node in stored)

    first = next(place for place, statement in enumerate(statements) if sets_table(statement))
    rest = (place for place in range(first, min(first + 9, len(statements))) if sets_table(statements[place]))
    return ast.Module(statements[: max(rest) + 1], type_ignores=[])


def codes(values: pd.Series, known: pd.Series) -> list:
    """Positions among the known values in sorted order; any other value comes after them."""
    levels = {level: code for code, level in enumerate(sorted(known.dropna().unique()))}
    return [None if pd.isna(value) else levels.get(value, len(levels)) for value in values]


def read(source: str) -> dict:
    script = {}
    exec(compile(reading_lines(source), "script.py", "exec"), script)
    X, y = script["X"], script["y"]

    def described(rows: pd.DataFrame) -> dict:
        assert list(rows.columns) == script["quantities"] + script["categories"]
        columns = [[None if pd.isna(value) else value for value in rows[name]] for name in script["quantities"]]
        columns += [codes(rows[name], X[name]) for name in script["categories"]]
        return {"numbers": list(rows.index), "columns": columns}

    found = {name: described(script[name]) for name in ["X", "X_unlabelled", "X_new"] if name in script}
    found.update(classes=codes(y, y), values=list(y))
    if "groups" in script:
        found["groups"] = codes(script["groups"], script["groups"])
    return found


def save_as_workbook(text: Path) -> None:
    """Cells that look like numbers, dates or truth values are stored as such, as a spreadsheet does."""

    def typed(cell: str) -> object:
        for convert in [int, float, {"TRUE": True, "FALSE": False}.__getitem__, pd.Timestamp.fromisoformat]:
            with contextlib.suppress(ValueError, KeyError):
                return convert(cell)
        return cell or None

    rows = [[typed(cell) for cell in line.split(",")] for line in text.read_text().splitlines()]
    pd.DataFrame(rows, dtype=object).to_excel(text.with_suffix(".xlsx"), sheet_name="Data", header=False, index=False)


if __name__ == "__main__":
    results = []
    for folder in map(Path, sys.argv[1:]):
        for sheet in folder.glob("*.sheet"):
            save_as_workbook(sheet)
        with contextlib.chdir(folder), warnings.catch_warnings(action="error"):
            try:
                results.append(read(Path("script.py").read_text(encoding="utf-8")))
            except Exception:
                results.append({"error": traceback.format_exc(limit=3)})
    print(json.dumps(results))
