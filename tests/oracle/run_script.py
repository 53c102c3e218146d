"""Runs exported scripts, many to a process, with every warning as an error.

Each line of input is a JSON list: a folder that holds script.py, then the names of tables. Each line of output is JSON
too: those of the tables that the script defined, or the text of the error that stopped it.
"""

import contextlib
import json
import os
import runpy
import sys
import traceback
import warnings

import joblib
import pandas as pd
from regenerate import plain


def run(folder: str, *names: str) -> dict[str, object]:
    os.chdir(folder)
    # The caller runs one of these processes on each core, and a worker's warnings would go unseen.
    with open("output.txt", "w", encoding="utf-8") as output, contextlib.redirect_stdout(output):
        with joblib.parallel_config(backend="sequential"), warnings.catch_warnings(action="error"):
            variables = runpy.run_path("script.py", run_name="__main__")
    tables = {name: variables.get(name.replace("-", "_")) for name in names}
    return {
        name: plain(table.to_dict("records") if isinstance(table, pd.DataFrame) else table)
        for name, table in tables.items()
        if isinstance(table, (list, pd.DataFrame))
    }


if __name__ == "__main__":
    for line in sys.stdin:
        try:
            answer = json.dumps(run(*json.loads(line)))
        except Exception:
            answer = json.dumps(traceback.format_exc())
        print(answer, flush=True)
