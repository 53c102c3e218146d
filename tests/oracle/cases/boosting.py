"""Boosting on awkward tables, which tests/boosting.rs rebuilds bit for bit.

Run as a module with a count, it prints that many further cases, for the study in docs/boosting.md.
"""

import json
import sys
from typing import Any

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor

# Each turns a uniform draw into a feature.
COLUMNS = {
    "smooth": lambda u: u - 0.5,
    "rounded": lambda u: np.floor(u * 300),
    "tied": lambda u: np.floor(u * 6),
    "flag": lambda u: 1.0 * (u < 0.7),
    "rare": lambda u: 1.0 * (u < 0.05),
    "sparse": lambda u: np.maximum(u, 0.6),
    "constant": lambda u: 0 * u,
}
# These give one column for each category.
CATEGORIES = {"yes-no": 2, "three": 3, "twelve": 12}
MIXED = ["smooth", "three", "tied", "yes-no", "rare", "twelve"]

# Training rows, and the kinds of column.
TABLES = [
    (30, ["smooth", "tied"]),
    (200, ["smooth"] * 5),
    (250, ["tied", "flag", "constant", "tied"]),
    (300, MIXED),
    (510, ["smooth", "rounded", "sparse"]),
    (1500, ["sparse", "smooth", "rounded", "twelve"]),
]
CONFIGS: list[dict[str, Any]] = [
    {"max_iter": 30},
    {"max_iter": 3, "max_leaf_nodes": 12, "min_samples_leaf": 1},
    {"max_iter": 60, "learning_rate": 0.5, "max_leaf_nodes": 6, "min_samples_leaf": 5},
    {"max_iter": 10, "max_leaf_nodes": None, "max_depth": 4, "l2_regularization": 2.5, "min_samples_leaf": 3},
]


def case(table: dict[str, Any], configs: list[dict[str, Any]]) -> dict[str, Any]:
    rows, kinds, classes, seed = (table[name] for name in ("rows", "kinds", "classes", "seed"))
    u = np.random.default_rng(seed).random((rows + table["test_rows"], len(kinds) + 1))
    columns = []
    for kind, draws in zip(kinds, u.T):
        if kind in CATEGORIES:
            columns += [1.0 * (np.floor(draws * CATEGORIES[kind]) == code) for code in range(CATEGORIES[kind])]
        else:
            columns.append(COLUMNS[kind](draws))
    x = np.column_stack(columns)
    y = ((u[:, 0] + u[:, 1] * u[:, 1] + table["noise"] * u[:, -1]) / (2 + table["noise"]))[:rows]
    if classes:
        y = np.floor(y * classes).astype(int)
    if classes > 3:
        y[y == 1] = 0  # A class that the training rows lack.
    fits = []
    for config in configs:
        learner = HistGradientBoostingClassifier if classes else HistGradientBoostingRegressor
        model = learner(early_stopping=False, random_state=seed, **config).fit(x[:rows], y)
        fit = {"config": config, "predicted": model.predict(x[rows:]).tolist()}
        if classes:
            probabilities = np.zeros((table["test_rows"], classes))
            probabilities[:, model.classes_] = model.predict_proba(x[rows:])
            fit["probabilities"] = probabilities.ravel().tolist()
            fit["scores"] = model.decision_function(x[rows:]).tolist() if classes == 2 else []
        fits.append(fit)
    return {**table, "fits": fits}


def build() -> list[dict[str, Any]]:
    cases = []
    for seed, (rows, kinds, classes) in enumerate((*table, classes) for table in TABLES for classes in (0, 2, 5)):
        table = {"rows": rows, "test_rows": 8, "kinds": kinds, "classes": classes, "noise": seed % 2, "seed": seed}
        weighted = [{"max_iter": 10, "class_weight": "balanced"}] if classes else []
        cases.append(case(table, CONFIGS + weighted))
    # Enough rows for the thresholds to come from a sample.
    table = {"rows": 200_500, "test_rows": 8, "kinds": ["smooth", "sparse"], "classes": 2, "noise": 1, "seed": 7}
    return [*cases, case(table, [{"max_iter": 2, "class_weight": weight} for weight in (None, "balanced")])]


def random_case(seed: int) -> dict[str, Any]:
    random = np.random.default_rng([seed, 1])

    def pick(*values: Any) -> Any:
        return values[random.integers(len(values))]

    kinds = [pick("smooth", *COLUMNS, *CATEGORIES) for _ in range(random.integers(2, 12))]
    rows, classes = int(60 * 100 ** random.random()), pick(0, 0, 2, 2, 2, 3, 6)
    config = {
        "learning_rate": pick(0.03, 0.1, 0.1, 0.3),
        "max_iter": pick(20, 50, 100, 200),
        "max_leaf_nodes": pick(4, 7, 15, 31),
        "max_depth": pick(None, None, 3, 6),
        "min_samples_leaf": pick(1, 5, 20, 20),
        "l2_regularization": pick(0.0, 0.0, 1.0),
    }
    if classes:
        config["class_weight"] = pick(None, None, "balanced")
    table = {"rows": rows, "test_rows": 200, "kinds": kinds, "classes": classes, "noise": pick(0, 1, 4), "seed": seed}
    return case(table, [config])


if __name__ == "__main__":
    json.dump([random_case(seed) for seed in range(int(sys.argv[1]))], sys.stdout)
