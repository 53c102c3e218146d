"""Class weights and class probabilities on uneven classes, fitted on all but every third row."""

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.model_selection import ParameterGrid
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from .datasets import FIELDS
from .generators import checksum
from .linear import load

BOTH = {"class_weight": [None, "balanced"]}
LEARNERS: dict[str, tuple[BaseEstimator, object]] = {
    "svc": (SVC(), [BOTH | {"C": [0.01, 1, 30, 1000, 3000]}, BOTH | {"kernel": ["linear", "poly"]}]),
    "logistic": (LogisticRegression(max_iter=10_000), BOTH | {"C": [0.01, 1]}),
    "ridge": (RidgeClassifier(), BOTH | {"alpha": [0.1, 100], "fit_intercept": [True, False]}),
    "knn": (KNeighborsClassifier(), {"weights": ["uniform", "distance"]}),
    "tree": (DecisionTreeClassifier(random_state=0), BOTH | {"max_depth": [3]}),
    "forest": (
        RandomForestClassifier(random_state=0),
        {"class_weight": [None, "balanced", "balanced_subsample"], "bootstrap": [True, False], "n_estimators": [7]},
    ),
}
# A recipe, and the class that each of its classes becomes. No row has class 1 in the last two.
TABLES = [
    ((900, 8, 5, 1, 10, 0), [0, 0, 0, 0, 0, 0, 0, 0, 0, 1]),
    ((60, 301, 5, 2, 4, 1), [0, 1, 1, 1]),
    ((450, 6, 5, 0, 7, 2), [0, 0, 2, 2, 2, 2, 3]),
    ((150, 5, 4, 0, 4, 3), [0, 0, 0, 2]),
]
ROWS_KEPT = 4


def case(shape: tuple[int, ...], merged: list[int]) -> dict[str, object]:
    recipe = dict(zip(FIELDS, shape))
    x, y = load(recipe)
    y, is_test = np.take(merged, y), np.arange(len(x)) % 3 == 0
    first = x[is_test][:ROWS_KEPT]
    learners = {name: [] for name in LEARNERS}
    for name, (model, grid) in LEARNERS.items():
        for config in ParameterGrid(grid):
            fitted = clone(model).set_params(**config).fit(x[~is_test], y[~is_test])
            result = {"config": config, "labels": checksum(fitted.predict(x[is_test])), "scores": [], "probabilities": []}
            if hasattr(fitted, "predict_proba"):
                probabilities = np.zeros((ROWS_KEPT, max(merged) + 1))
                probabilities[:, fitted.classes_] = fitted.predict_proba(first)
                result["probabilities"] = probabilities.ravel()
            if max(merged) == 1:
                result["scores"] = getattr(fitted, "decision_function", lambda x: fitted.predict_proba(x)[:, 1])(first)
            learners[name].append(result)
    return {"source": recipe, "merged": merged, "rows_kept": ROWS_KEPT, "learners": learners}


def build() -> list[dict[str, object]]:
    return [case(*table) for table in TABLES]
