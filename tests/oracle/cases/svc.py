"""Support vector classifiers, fitted on all but every third row."""

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.model_selection import ParameterGrid
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from .datasets import FIELDS
from .generators import checksum
from .linear import load

Source = str | tuple[int, ...]
Grid = list[dict[str, list[object]]]

RBF: Grid = [{"C": [0.01, 1, 30, 1000], "gamma": ["scale", "auto", 0.003, 2.0]}]
OTHERS: Grid = [
    {"kernel": ["linear"], "C": [0.02, 1]},
    {"kernel": ["poly"], "C": [0.5, 5]},
    {"kernel": ["poly"], "degree": [0, 2, 5], "coef0": [1.0, -0.5], "gamma": [0.02]},
]


def case(
    model: BaseEstimator, source: Source, grid: Grid, scale: bool = True, rounded: bool = False, regression: bool = False
) -> dict[str, object]:
    """Rounding the cells to whole numbers makes ties and duplicate rows."""
    recipe = source if isinstance(source, str) else dict(zip(FIELDS, source))
    x, y = load(recipe)
    is_test = np.arange(len(x)) % 3 == 0
    if rounded:
        x = np.rint(x)
    if scale:
        x = StandardScaler().fit(x[~is_test]).transform(x)
    results = []
    for config in ParameterGrid(grid):
        fitted = clone(model).set_params(**config).fit(x[~is_test], y[~is_test])
        answers = fitted.predict(x[is_test])
        if regression:
            scores = answers
        elif len(fitted.classes_) > 2:
            scores = []
        elif hasattr(fitted, "decision_function"):
            scores = fitted.decision_function(x[is_test])
        else:
            scores = fitted.predict_proba(x[is_test])[:, 1]
        results.append({"config": config, "labels": None if regression else checksum(answers), "scores": scores[:8]})
    return {"source": recipe, "scale": scale, "rounded": rounded, "regression": regression, "results": results}


def build() -> list[dict[str, object]]:
    shapes = [(45, 3, 2, 0, 2, 1), (200, 20, 4, 2, 2, 2), (60, 301, 5, 2, 2, 3), (900, 12, 6, 2, 2, 4), (600, 9, 6, 0, 7, 5)]
    cases = [case(SVC(), source, RBF + OTHERS) for source in [*shapes, "iris", "wine"]]
    cases += [case(SVC(), source, RBF, scale=False) for source in ("iris", "wine")]
    ties = [(300, 2, 2, 0, 2, 6), (240, 4, 3, 0, 3, 7)]
    cases += [case(SVC(), source, RBF + OTHERS, scale=False, rounded=True) for source in ties]
    cases.append(case(SVC(), (3000, 30, 8, 2, 2, 8), [{"C": [1, 100], "gamma": [0.001, 0.03]}]))
    # Too many rows for the kernel matrix to be held.
    cases.append(case(SVC(), (12_000, 4, 3, 0, 2, 9), [{"C": [10]}]))
    return cases
