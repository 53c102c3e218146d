"""Imputation, one-hot encoding, scaling and selection, fitted on all but every third row."""

import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.feature_selection import SelectKBest, f_classif, f_regression
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

PENGUINS = Path(__file__).parents[3] / "crates/ml/src/data/bundled/penguins.csv"


def case(x: np.ndarray, y: np.ndarray, categorical: list[int]) -> dict[str, object]:
    is_test = np.arange(len(x)) % 3 == 0
    numeric = [column for column in range(x.shape[1]) if column not in categorical]
    regression = y.dtype == float
    results = []
    for scale, keep in [(False, None), (True, None), (False, 2), (True, 4), (True, 99)]:
        encoder = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
        steps = [make_column_transformer((SimpleImputer(), numeric), (encoder, categorical))]
        steps += [StandardScaler()] if scale else []
        steps += [SelectKBest(f_regression if regression else f_classif, k=keep)] if keep else []
        with warnings.catch_warnings(action="ignore"):
            pipeline = make_pipeline(*steps).fit(x[~is_test], y[~is_test])
            results.append({
                "pipeline": {"scale": scale, "keep": keep},
                "train": pipeline.transform(x[~is_test])[:4],
                "test": pipeline.transform(x[is_test])[:4],
                "scores": pipeline[-1].scores_ if keep else None,
            })
    return {"x": x, "y": y, "regression": regression, "categorical": categorical, "results": results}


def awkward(seed: int, rows: int, regression: bool) -> dict[str, object]:
    rng = np.random.default_rng(seed)
    y = rng.integers(0, 3, rows)
    x = np.round(rng.normal(size=(rows, 9)) + np.outer(y, rng.random(9)), 2)
    x[:, [1, 6]] = rng.integers(0, 4, (rows, 2))
    x[rng.random(x.shape) < 0.15] = np.nan
    x[:, 3] = 5.0
    # Only test rows have this column, and this category.
    x[:, 4] = np.where(np.arange(rows) % 3 == 0, 1.0, np.nan)
    x[3, 6] = 7
    return case(x, y + np.round(rng.normal(size=rows), 2) if regression else y, [1, 6])


def penguins() -> dict[str, object]:
    table = pd.read_csv(PENGUINS)
    for name in ("island", "sex", "species"):
        table[name] = pd.Categorical(table[name]).codes
    y = table.pop("species").to_numpy()
    return case(table.replace(-1, np.nan).to_numpy(float), y, [0, 5])


def build() -> list[dict[str, object]]:
    shapes = [(30, False), (75, False), (40, True), (90, True)]
    return [awkward(seed, *shape) for seed, shape in enumerate(shapes)] + [penguins()]
