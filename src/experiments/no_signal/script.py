"""Tune an SVM on coin flips: compare its own score, nested cross-validation and a test on new rows."""

import numpy as np
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import GridSearchCV, KFold, StratifiedKFold, cross_val_score
from sklearn.svm import SVC
from sklearn.utils.parallel import Parallel, delayed

rows = ...
features = ...
signal = ...
grid = ...
folds = ...
outer_folds = ...
repetitions = ...
seed = ...


def repetition(n: int, r: int) -> list[float]:
    rng = np.random.default_rng(seed + r)
    X, y = rng.normal(size=(n, features)), (rng.random(n) < 0.5).astype(int)
    X_test, y_test = rng.normal(size=(2000, features)), rng.integers(0, 2, 2000)
    X[:, 0] += signal * y
    X_test[:, 0] += signal * y_test
    inner = StratifiedKFold(folds, shuffle=True, random_state=0)
    outer = KFold(outer_folds, shuffle=True, random_state=1)
    search = GridSearchCV(SVC(), grid, cv=inner).fit(X, y)
    nested = cross_val_score(search, X, y, cv=outer).mean()
    majority = cross_val_score(DummyClassifier(), X, y, cv=inner).mean()
    return [search.best_score_, nested, search.score(X_test, y_test), majority]


summary = []
for n in rows:
    # To use a cluster, run this under joblib.parallel_config(backend="dask").
    scores = np.array(Parallel(n_jobs=-1)(delayed(repetition)(n, r) for r in range(repetitions)))
    means = dict(zip(["selected", "nested", "test", "majority"], scores.mean(axis=0).tolist()))
    summary.append({"rows": n, **means, "nested-se": float(scores[:, 1].std(ddof=1) / np.sqrt(repetitions))})
print(*summary, sep="\n")
