"""Runs the script that the workbench exports, as it is."""

import ast
import contextlib
import io
import shutil
import tempfile
from typing import Any

from library import Library

# The columns of each table that are compared with ours.
COMPARED = {
    "summary": ("selected", "nested", "low", "high", "baseline"),
    "learners": ("nested",),
    "outer": ("score",),
    "candidates": ("mean",),
}


def import_for(script: str) -> None:
    """Runs the script's imports alone."""
    imports = [node for node in ast.parse(script).body if isinstance(node, (ast.Import, ast.ImportFrom))]
    exec(compile(ast.Module(imports, []), "script.py", "exec"), {})


def run_script(_: Library, job: dict[str, Any]) -> dict[str, list[dict[str, float]]]:
    variables: dict[str, Any] = {"__name__": "__main__"}
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), contextlib.redirect_stdout(io.StringIO()):
        shutil.copy(job["file"], "table.csv")
        exec(job["script"], variables)
    return {name: [{column: row[column] for column in columns} for row in variables[name]] for name, columns in COMPARED.items()}
