"""Logistic and ridge regression, fitted on all but every third row, and the log-scale lesson's fits."""

import numpy as np
from scipy.stats import loguniform
from sklearn import datasets
from sklearn.linear_model import LogisticRegression, Ridge, RidgeClassifier
from sklearn.model_selection import ParameterGrid, cross_val_score
from sklearn.preprocessing import StandardScaler

from .datasets import FIELDS
from .generators import checksum

SHAPES = [
    (900, 60, 8, 20, 2, 0), (45, 3, 2, 0, 2, 1), (60, 301, 5, 2, 2, 2), (2000, 21, 10, 2, 7, 3),
    (90, 600, 6, 4, 4, 4),
]
LOGISTIC = [
    {"C": [1e-4, 0.03, 1.0, 100.0]},
    {"class_weight": ["balanced"]},
    {"fit_intercept": [False], "tol": [1e-3]},
]
RIDGE = [{"alpha": [0.01, 1.0, 1e4]}, {"fit_intercept": [False]}]


def load(source: str | dict[str, int]) -> tuple[np.ndarray, np.ndarray]:
    if isinstance(source, str):
        unscaled = {"scaled": False} if source == "diabetes" else {}
        return getattr(datasets, f"load_{source}")(return_X_y=True, **unscaled)
    counts = {f"n_{name}": source[name] for name in ("features", "informative", "redundant", "classes")}
    return datasets.make_classification(source["rows"], **counts, random_state=source["seed"])


def case(learner: str, source: str | dict[str, int], scale: bool = False, regression: bool = False) -> dict[str, object]:
    x, y = load(source)
    is_test = np.arange(len(x)) % 3 == 0
    if scale:
        x = StandardScaler().fit(x[~is_test]).transform(x)
    ridge = Ridge() if regression else RidgeClassifier()
    results = []
    for config in ParameterGrid(LOGISTIC if learner == "logistic" else RIDGE):
        model = LogisticRegression(max_iter=10_000) if learner == "logistic" else type(ridge)()
        model.set_params(**config).fit(x[~is_test], y[~is_test])
        scores = (model.predict if regression else model.decision_function)(x[is_test])
        results.append({
            "config": config,
            "labels": None if regression else checksum(model.predict(x[is_test])),
            "scores": scores[:12] if scores.ndim == 1 else [],
        })
    return {"learner": learner, "source": source, "scale": scale, "regression": regression, "results": results}


def log_scale() -> list[list[float]]:
    x, y = load(dict(zip(FIELDS, (1500, 60, 8, 20, 2, 0))))
    draws = loguniform(1e-4, 100).rvs(30, random_state=0)
    return [[c, cross_val_score(LogisticRegression(C=c), x, y, cv=5).mean()] for c in draws]


def build() -> dict[str, object]:
    recipes = [dict(zip(FIELDS, shape)) for shape in SHAPES]
    cases = [case(learner, source) for learner in ("logistic", "ridge") for source in [*recipes, "iris"]]
    cases += [case("logistic", "wine", scale=True), case("ridge", "wine")]
    cases += [case("ridge", source, regression=True) for source in ("diabetes", recipes[0], recipes[2])]
    return {"cases": cases, "log-scale": log_scale()}
