"""The same number of values of C, spread evenly on a linear scale and on a log scale."""

import numpy as np
from scipy import stats
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, RandomizedSearchCV

trials = ...
low = ...
high = ...
grid_size = ...
rows = ...
features = ...
folds = ...
seed = ...

X, y = make_classification(rows, features, n_informative=8, n_redundant=20, random_state=seed)
model = LogisticRegression(max_iter=10000)
# To use a cluster, run the searches under joblib.parallel_config(backend="dask").
options = {"cv": folds, "n_jobs": -1}


def result(search: GridSearchCV | RandomizedSearchCV) -> dict[str, float]:
    tried = [candidate["C"] for candidate in search.fit(X, y).cv_results_["params"]]
    return {"best-c": float(search.best_params_["C"]), "cv": float(search.best_score_), "below-one": int(np.less(tried, 1).sum())}


summary = [
    {"sampler": name, **result(RandomizedSearchCV(model, {"C": draws}, n_iter=trials, random_state=seed, **options))}
    for name, draws in [("uniform", stats.uniform(low, high - low)), ("loguniform", stats.loguniform(low, high))]
]
grids = [
    {"grid": name, **result(GridSearchCV(model, {"C": spaced(low, high, grid_size)}, **options))}
    for name, spaced in [("linear", np.linspace), ("geometric", np.geomspace)]
]
print(*summary, *grids, sep="\n")
