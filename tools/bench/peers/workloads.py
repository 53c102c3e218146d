"""The experiments in Python, each spread over all cores at the level that suits it best."""

from collections.abc import Callable
from functools import partial
from typing import Any
from unittest.mock import patch

import numpy as np
import pandas as pd
from joblib import Parallel, cpu_count, delayed
from library import Library
from scipy import stats
from script import run_script
from sklearn import model_selection as selection
from sklearn.datasets import make_classification
from sklearn.experimental import enable_halving_search_cv  # noqa: F401
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

Job = dict[str, Any]
Tables = dict[str, list[dict[str, float]]]


def stratified(folds: int, seed: int) -> selection.StratifiedKFold:
    return selection.StratifiedKFold(folds, shuffle=True, random_state=seed)


def coin_flips(library: Library, rows: int, seed: int) -> list[float]:
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(rows, 20)), rng.random(rows) < 0.5
    fresh = rng.normal(size=(2000, 20)), rng.integers(0, 2, 2000)
    grid = {"C": [0.01, 0.1, 1, 10, 100], "gamma": [1e-4, 1e-3, 1e-2, 0.1, 1]}
    search = selection.GridSearchCV(library.learner("svc"), grid, cv=stratified(3, 0)).fit(X, y)
    outer = selection.KFold(3, shuffle=True, random_state=1)
    return [search.best_score_, selection.cross_val_score(search, X, y, cv=outer).mean(), search.score(*fresh)]


def no_signal(library: Library, _: Job) -> Tables:
    """A fit takes a millisecond, so each process takes whole repetitions."""
    scores = Parallel(n_jobs=-1)(delayed(coin_flips)(library, rows, r) for rows in (60, 120, 300) for r in range(30))
    means = np.reshape(scores, (3, 30, 3)).mean(axis=1)
    return {"summary": [dict(zip(("selected", "nested", "test"), row)) for row in means]}


def halving(library: Library, _: Job) -> Tables:
    """The random search alone."""
    X, y = make_classification(3200, 25, n_informative=10, random_state=0)
    X, X_test, y, y_test = selection.train_test_split(X, y, test_size=800, stratify=y, random_state=0)
    space = {"max_depth": stats.randint(2, 20), "max_features": stats.loguniform(0.05, 1), "min_samples_leaf": stats.randint(1, 40)}
    forest = library.learner("forest", n_estimators=40)
    search = selection.RandomizedSearchCV(forest, space, n_iter=27, cv=3, random_state=0, n_jobs=-1).fit(X, y)
    return {"summary": [{"cv": search.best_score_, "test": search.score(X_test, y_test)}]}


def nested_vs_holdout(library: Library, _: Job) -> Tables:
    grid = {"max_depth": [3, 6, 12], "min_samples_leaf": [1, 5, 20]}
    search = selection.GridSearchCV(library.learner("forest"), grid, cv=stratified(4, 0), n_jobs=-1)
    summary = []
    for rows in (300, 1200, 5000):
        X, y = make_classification(rows, 20, n_informative=8, random_state=0)
        nested = selection.cross_val_score(search, X, y, cv=stratified(4, 1)).mean()
        X, X_test, y, y_test = selection.train_test_split(X, y, stratify=y, random_state=1)
        summary.append({"nested": nested, "holdout": search.fit(X, y).score(X_test, y_test)})
    return {"summary": summary}


def log_scale(library: Library, _: Job) -> Tables:
    X, y = make_classification(1500, 60, n_informative=8, n_redundant=20, random_state=0)
    model, options = library.learner("logistic"), {"cv": 5, "n_jobs": -1, "refit": False}
    samplers = [stats.uniform(1e-4, 100 - 1e-4), stats.loguniform(1e-4, 100)]
    searches = {
        "summary": [selection.RandomizedSearchCV(model, {"C": C}, n_iter=30, random_state=0, **options) for C in samplers],
        "grids": [selection.GridSearchCV(model, {"C": spaced(1e-4, 100, 7)}, **options) for spaced in (np.linspace, np.geomspace)],
    }
    return {name: [{"cv": search.fit(X, y).best_score_} for search in both] for name, both in searches.items()}


def best_counts(seeds: np.ndarray) -> np.ndarray:
    counts = np.array([np.random.default_rng(seed).binomial(500, 0.7, 1000) for seed in seeds])
    return np.maximum.accumulate(counts, axis=1).sum(axis=0)


def optimism(library: Library, _: Job) -> Tables:
    """Binomial noise and 1,000 candidates."""
    processes = 1 if library.name == "NumPy" else cpu_count()
    shares = np.array_split(np.arange(2000), processes)
    curve = sum(Parallel(n_jobs=processes)(delayed(best_counts)(seeds) for seeds in shares)) / (500 * 2000)
    return {"curve": [{"reported": curve[size - 1]} for size in (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)]}


def axis(values: list[Any] | dict[str, list[float]]) -> Any:
    """A list as it is, or a range such as {"loguniform": [1, 10]} as SciPy's distribution."""
    if isinstance(values, list):
        return values
    [(name, ends)] = values.items()
    return getattr(stats, name)(*ends)


def workbench(library: Library, job: Job) -> Tables:
    settings, table = job["settings"], pd.read_csv(job["file"])
    y, X = table.pop("target").to_numpy(), np.ascontiguousarray(table, dtype=float)
    regression = y.dtype.kind == "f"
    splitter = partial(selection.KFold if regression else selection.StratifiedKFold, shuffle=True)
    scaler = "passthrough" if settings["learner"] == "boosting" else StandardScaler()
    model = Pipeline([("scale", scaler), ("model", library.learner(settings["learner"], regression))])
    space = {f"model__{library.parameter(name)}": axis(values) for name, values in settings["space"].items()}
    trials = settings.get("trials")
    search = {
        "grid": selection.GridSearchCV,
        "random": partial(selection.RandomizedSearchCV, n_iter=trials, random_state=0),
        "halving": partial(
            selection.HalvingRandomSearchCV, n_candidates=trials, min_resources="exhaust", random_state=0, return_train_score=False
        ),
    }[settings.get("strategy", "grid")](model, space, cv=splitter(settings["folds"], random_state=0), n_jobs=-1)
    with patch("numpy.argsort", partial(np.argsort, kind="stable")):
        nested = selection.cross_val_score(search, X, y, cv=splitter(settings["outer-folds"], random_state=1))
        # Like ours, the final search names its winner and leaves the refit to the reader.
        search.set_params(refit=False).fit(X, y)
    return {"summary": [{"selected": search.best_score_, "nested": nested.mean()}]}


WORKLOADS: dict[str, Callable[[Library, Job], Tables]] = {
    "no-signal": no_signal,
    "halving": halving,
    "nested-vs-holdout": nested_vs_holdout,
    "log-scale": log_scale,
    "optimism": optimism,
    "workbench": workbench,
    "script": run_script,
}
