"""Nested cross-validation, and three numbers that are reported in its place by mistake."""

import numpy as np
from sklearn.datasets import make_moons
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_score, cross_validate
from sklearn.svm import SVC

rows = ...
noise = ...
grid = ...
folds = ...
outer_folds = ...
seed = ...

X, y = make_moons(rows, noise=noise, random_state=seed)
turns = np.lexsort((y, np.where(y, y.cumsum(), (1 - y).cumsum())))  # the classes alternate, as in the widget
X, y = X[turns], y[turns]

# To use a cluster, run this under joblib.parallel_config(backend="dask").
search = GridSearchCV(SVC(), grid, cv=StratifiedKFold(folds), n_jobs=-1)

# How well will it do? Cross-validate the search itself.
nested = cross_validate(search, X, y, cv=StratifiedKFold(outer_folds), return_estimator=True)
outer = [
    {"fold": fold, **own.best_params_, "inner": float(own.best_score_), "score": float(score)}
    for fold, (own, score) in enumerate(zip(nested["estimator"], nested["test_score"]), start=1)
]

# Which model do we use? Search once more, on all rows.
search.fit(X, y)
summary = [
    {
        "nested": float(nested["test_score"].mean()),
        "selected": float(search.best_score_),
        "again": float(cross_val_score(search.best_estimator_, X, y, cv=StratifiedKFold(outer_folds)).mean()),
        "best-fold": float(nested["test_score"].max()),
        "true": search.score(*make_moons(2000, noise=noise, random_state=seed + 1)),
    }
]
print(*outer, *summary, f"final model: {search.best_params_}", sep="\n")
