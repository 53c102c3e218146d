"""Candidate order, sampling, halving schedules and nested searches."""

from functools import partial
from unittest.mock import patch

import numpy as np
from scipy import stats
from sklearn import model_selection as ms
from sklearn.datasets import make_classification
from sklearn.experimental import enable_halving_search_cv  # noqa: F401
from sklearn.model_selection import HalvingRandomSearchCV
from sklearn.tree import DecisionTreeClassifier

LISTS = {"gamma": [0.1, 1.0, 0.1], "C": [10.0, 1.0], "kernel": ["rbf", "poly"]}
CONDITIONAL = [{"kernel": ["linear"], "C": [1.0, 2.0]}, {"kernel": ["poly"], "degree": [2, 3, 4], "C": [5.0]}]
MANY = {"C": [float(c) for c in range(1, 41)], "degree": list(range(30))}
RANGES = {"C": {"loguniform": [0.001, 100.0]}, "coef0": {"uniform": [-1.0, 3.0]}, "degree": {"randint": [1, 6]}, "kernel": ["rbf", "poly"]}
TREE = {"max_depth": {"randint": [1, 12]}, "max_features": {"uniform": [0.1, 1.0]}, "min_samples_leaf": {"randint": [1, 15]}}


def for_sklearn(space: dict | list) -> dict | list:
    if isinstance(space, list):
        return [for_sklearn(part) for part in space]
    ranges = {"uniform": lambda low, high: stats.uniform(low, high - low), "loguniform": stats.loguniform, "randint": stats.randint}
    return {name: axis if isinstance(axis, list) else next(ranges[kind](*ends) for kind, ends in axis.items()) for name, axis in space.items()}


def data(rows: int, classes: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    return make_classification(rows, 10, n_informative=5, n_classes=classes, random_state=seed)


def halving(rows: int, classes: int, trials: int, factor: float, first: str | int, folds: int, seed: int) -> dict:
    tree = DecisionTreeClassifier(random_state=seed)
    search = HalvingRandomSearchCV(tree, for_sklearn(TREE), n_candidates=trials, factor=factor, min_resources=first, cv=folds, random_state=seed)
    with patch("numpy.argsort", partial(np.argsort, kind="stable")):
        search.fit(*data(rows, classes, seed))
    given = {"rows": rows, "classes": classes, "trials": trials, "factor": factor, "first": first, "folds": folds, "seed": seed}
    results = search.cv_results_
    return given | {"rungs": search.n_resources_, "candidates": search.n_candidates_, "means": results["mean_test_score"], "winner": search.best_params_}


def nested(folds: int, seed: int) -> dict:
    inner, outer = (ms.StratifiedKFold(count, shuffle=True, random_state=state) for count, state in [(folds, seed), (3, seed + 1)])
    search = ms.RandomizedSearchCV(DecisionTreeClassifier(random_state=seed), for_sklearn(TREE), n_iter=12, cv=inner, random_state=seed)
    result = ms.cross_validate(search, *data(150, 3, seed), cv=outer, return_estimator=True)
    return {"folds": folds, "seed": seed, "scores": result["test_score"], "winners": [own.best_params_ for own in result["estimator"]]}


def build() -> dict:
    draws = [(LISTS, 5), (LISTS, 12), (LISTS, 40), (CONDITIONAL, 3), (MANY, 6), (RANGES, 8), ([RANGES, {"C": [1.0, 2.0]}], 8)]
    return {
        "tree-space": TREE,
        "grids": [{"space": space, "cells": list(ms.ParameterGrid(space))} for space in (LISTS, CONDITIONAL, {})],
        "samples": [
            {"space": space, "count": count, "seed": seed, "draws": list(ms.ParameterSampler(for_sklearn(space), count, random_state=seed))}
            for space, count in draws
            for seed in (0, 41)
        ],
        "halving": [
            halving(900, 2, 27, 3, "exhaust", 3, 1),
            halving(900, 2, 27, 3, "smallest", 5, 2),
            halving(700, 3, 20, 2, "smallest", 4, 3),
            halving(1000, 2, 30, 2.5, "exhaust", 3, 4),
            halving(500, 4, 16, 4, 45, 2, 5),
            halving(6000, 2, 243, 3, 24, 2, 6),
        ],
        "nested": [nested(folds, seed) for folds, seed in [(3, 7), (10, 8), (17, 9)]],
    }
