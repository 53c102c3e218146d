"""Trees and forests on awkward tables, which tests/trees.rs rebuilds bit for bit, and on real ones."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

BUNDLED = Path(__file__).parents[3] / "crates" / "ml" / "src" / "data" / "bundled"
TEST_ROWS = 16
MODELS = {
    "tree": (DecisionTreeRegressor, DecisionTreeClassifier),
    "forest": (RandomForestRegressor, RandomForestClassifier),
}

# Each turns a uniform draw, or the row's place from 0 to 1, into a feature.
COLUMNS = {
    "smooth": lambda u, place: u - 0.5,
    "rounded": lambda u, place: np.floor(u * 300),
    "tied": lambda u, place: np.floor(u * 6),
    "flag": lambda u, place: 1.0 * (u < 0.7),
    "rare": lambda u, place: 1.0 * (u < 0.05),
    "sparse": lambda u, place: np.maximum(u, 0.8),
    "constant": lambda u, place: 0 * u,
    "blurred": lambda u, place: u * 1e-5,
    "faint": lambda u, place: u * 1.2e-7,
    # Rising and then falling, which drives a quicksort to its fallback.
    "peaked": lambda u, place: np.minimum(place, 1 - place),
}

# Training rows, features, and the kinds of column that they cycle through.
TABLES = [
    (7, 3, ["smooth", "tied"]),
    (40, 300, ["smooth", "rare"]),
    (300, 8, ["smooth"]),
    (300, 9, ["tied", "flag", "constant"]),
    (400, 12, ["flag", "rare", "rare", "sparse"]),
    (500, 6, ["blurred", "faint", "rounded"]),
    (1500, 2, ["tied", "peaked"]),
    (2500, 14, ["smooth", "rounded", "smooth", "tied"]),
]


def fits(x: np.ndarray, y: np.ndarray, test: np.ndarray, classes: int, seed: int) -> list[Any]:
    other = {"criterion": "entropy"} if classes else {"max_features": 1}
    configs: list[tuple[str, dict[str, Any]]] = [
        ("tree", {}),
        ("tree", {"max_depth": 2, "max_features": "log2"}),
        ("tree", {"min_samples_split": 9, **other}),
        ("forest", {"n_estimators": 5}),
        ("forest", {"n_estimators": 3, "max_features": 0.45, "min_samples_leaf": 4}),
        ("forest", {"n_estimators": 3, "max_features": "sqrt", "bootstrap": False, **other}),
    ]
    if classes:
        configs += [
            ("tree", {"class_weight": "balanced"}),
            ("tree", {"class_weight": "balanced", "min_samples_leaf": 3, **other}),
            ("forest", {"class_weight": "balanced", "n_estimators": 3}),
            ("forest", {"class_weight": "balanced_subsample", "n_estimators": 3}),
        ]
    answers = []
    for learner, config in configs:
        model = MODELS[learner][classes > 0](random_state=seed, **config).fit(x, y)
        answer = {"learner": learner, "config": config, "predicted": model.predict(test)}
        answer["scores"] = model.predict_proba(test)[:, 1] if classes == 2 else []
        answers.append(answer)
    return answers


def drawn(rows: int, features: int, kinds: list[str], classes: int, seed: int) -> dict[str, Any]:
    total = rows + TEST_ROWS
    u = np.random.default_rng(seed).random((total, features + 1))
    place = np.arange(total) / total
    x = np.column_stack([COLUMNS[kinds[j % len(kinds)]](u[:, j], place) for j in range(features)])
    y = ((u[:, 0] + u[:, 1] + u[:, -1]) / 3)[:rows]
    if classes:
        y = np.floor(y * classes).astype(int)
    if classes > 2:
        y[y == 1] = 0  # A class that the training rows lack.
    table = {"rows": rows, "features": features, "kinds": kinds, "classes": classes, "seed": seed}
    return {**table, "fits": fits(x[:rows], y, x[rows:], classes, seed)}


def real(name: str, seed: int) -> dict[str, Any]:
    table = pd.read_csv(BUNDLED / f"{name}.csv", float_precision="round_trip")
    x, y = table.iloc[:, :-1].to_numpy(float), table.iloc[:, -1].to_numpy()
    classes = 0
    if y.dtype == object:
        names, y = np.unique(y, return_inverse=True)
        classes = len(names)
    test = np.arange(len(y)) % 5 == 0
    return {"name": name, "seed": seed, "fits": fits(x[~test], y[~test], x[test], classes, seed)}


def build() -> dict[str, Any]:
    tables = [(*table, classes) for table in TABLES for classes in (0, 2, 3, 40)]
    return {
        "test_rows": TEST_ROWS,
        "drawn": [drawn(*table, seed) for seed, table in enumerate(tables)],
        "real": [real(name, seed) for name in ("iris", "wine", "diabetes") for seed in (0, 2**32 - 1)],
    }
