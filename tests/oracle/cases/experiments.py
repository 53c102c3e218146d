"""The experiments on other seeds and sizes, by the scripts that "Show the Python" hands out."""

import contextlib
import io
import re
from pathlib import Path

SOURCE = Path(__file__).parents[3] / "src" / "experiments"
OPTIMISM = {"true-score": 0.6, "noise": 0.03, "validation-rows": 40, "correlation": 0, "spread": 0, "repetitions": 150}
PEAK = {"width": 0.01, "minor": 0.2, "repetitions": 7}
COINS = {"folds": 4, "outer-folds": 2, "grid-size": 3, "repetitions": 3}
COIN_GRID = {"grid": {"C": [0.01, 1.0, 100.0], "gamma": [0.0001, 0.01, 1.0]}}
FORESTS = {"searches": ["random", "smallest", "exhaust"], "trees": 5, "trials": 10, "folds": 4}
LEAKS = {"features": 300, "keep-features": 10, "blur": 1.0, "missing": 0.2, "repetitions": 6, "seed": 23}

# The experiment, its settings, and the values that its script takes besides.
CASES = [
    ("optimism", OPTIMISM | {"candidates": 333, "noise-model": "normal", "seed": 7}, {}),
    ("optimism", OPTIMISM | {"candidates": 50, "noise-model": "normal", "correlation": 0.4, "spread": 0.02, "seed": 8}, {}),
    ("optimism", OPTIMISM | {"candidates": 77, "noise-model": "binomial", "seed": 3_999_999_999}, {}),
    ("grid-vs-random", PEAK | {"peak": 0.81, "dimensions": 3, "values-per-axis": 7, "seed": 11}, {}),
    ("grid-vs-random", PEAK | {"peak": 0.05, "dimensions": 6, "values-per-axis": 2, "seed": 12}, {}),
    ("no-signal", COINS | {"rows": [41, 150], "features": 7, "signal": 0, "seed": 100}, COIN_GRID),
    ("no-signal", COINS | {"rows": [90], "features": 30, "signal": 1.5, "seed": 5}, COIN_GRID),
    ("nested-cv", {"rows": 83, "folds": 4, "outer-folds": 5, "grid-size": 2, "tune": "both", "noise": 0.4, "seed": 9}, {"grid": {"C": [1.0, 3.0], "gamma": [0.1, 0.3]}}),
    ("cost", {"values-per-axis": 7, "axes": 5, "folds": 3, "outer-folds": 4, "seconds-per-fit": 0.5, "rows": 50_000, "factor": 2.5, "draws": 9, "top": 0.1}, {}),
    ("log-scale", {"trials": 9, "low": 0.001, "high": 10, "grid-size": 4, "rows": 400, "features": 35, "folds": 3, "seed": 4}, {}),
    ("halving", FORESTS | {"rows": 900, "factor": 3, "first-rung": 100, "seed": 2}, {}),
    ("halving", FORESTS | {"rows": 1300, "factor": 2, "first-rung": None, "seed": 3}, {}),
    ("nested-vs-holdout", {"rows": [90, 250], "trees": 6, "folds": 3, "outer-folds": 5, "seed": 6}, {}),
    *[("leakage", LEAKS | {"pitfall": pitfall}, {}) for pitfall in ("selection", "groups", "time", "rare-class", "scaling")],
]


def tables(experiment: str, settings: dict, extra: dict) -> dict:
    folder = SOURCE / experiment.replace("-", "_")
    script = (folder / "script.py").read_text()
    if "pitfall" in settings:
        script = script.replace("# recipe\n", (folder / "recipes" / f"{settings['pitfall'].replace('-', '_')}.py").read_text())
    values = settings | extra
    script = re.sub(r"^(\w+) = \.\.\.", lambda line: f"{line[1]} = {values[line[1].replace('_', '-')]!r}", script, flags=re.MULTILINE)
    variables = {"__name__": "__main__"}
    with contextlib.redirect_stdout(io.StringIO()):
        exec(script, variables)
    return {name: value for name, value in variables.items() if isinstance(value, list) and value and isinstance(value[0], dict)}


def build() -> list:
    return [{"experiment": name, "settings": settings, "tables": tables(name, settings, extra)} for name, settings, extra in CASES]
