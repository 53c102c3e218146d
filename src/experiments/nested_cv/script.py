"""Nested cross-validation, and three numbers that are reported in its place by mistake.

The true score needs fresh rows from the same generator, which scikit-learn cannot draw.
"""

from sklearn.datasets import make_classification
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score, cross_validate
from sklearn.svm import SVC

rows = ...
grid = ...
folds = ...
outer_folds = ...
seed = ...

X, y = make_classification(rows, 20, n_informative=4, random_state=seed)
# To use a cluster, run this under joblib.parallel_config(backend="dask").
search = GridSearchCV(SVC(), grid, cv=KFold(folds), n_jobs=-1)

# How well will it do? Cross-validate the search itself.
nested = cross_validate(search, X, y, cv=KFold(outer_folds), return_estimator=True)
outer = [
    {"fold": fold, **own.best_params_, "inner": float(own.best_score_), "score": float(score)}
    for fold, (own, score) in enumerate(zip(nested["estimator"], nested["test_score"]), start=1)
]

# Which do we ship? Search once more, on all rows.
search.fit(X, y)
summary = [
    {
        "nested": float(nested["test_score"].mean()),
        "selected": float(search.best_score_),
        "again": float(cross_val_score(search.best_estimator_, X, y, cv=KFold(outer_folds)).mean()),
        "best-fold": float(nested["test_score"].max()),
    }
]
print(*outer, *summary, f"ship {search.best_params_}", sep="\n")
