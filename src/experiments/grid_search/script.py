"""A grid search, with each cell's true score.

scikit-learn has no refinement, so `grid` is the last of the grids that Overtune searched.
"""

import numpy as np
from sklearn import datasets
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV, StratifiedKFold, train_test_split
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

dataset = ...
rows = ...  # moons only
noise = ...  # moons only
model = ...
grid = ...
folds = ...
seed = ...
refit = ...

if dataset == "moons":
    X, y = datasets.make_moons(rows, noise=noise, random_state=seed)
    X_fresh, y_fresh = datasets.make_moons(2000, noise=noise, random_state=seed + 1)
else:
    X, y = getattr(datasets, f"load_{dataset}")(return_X_y=True)
    X, X_fresh, y, y_fresh = train_test_split(X, y, test_size=0.4, stratify=y, random_state=seed)

pipeline = Pipeline([("scale", StandardScaler()), ("model", model)])
# To use a cluster, run this under joblib.parallel_config(backend="dask").
search = GridSearchCV(pipeline, grid, cv=StratifiedKFold(folds, shuffle=True, random_state=seed), refit=refit, n_jobs=-1)
results = search.fit(X, y).cv_results_

candidates = [
    {
        **{name.removeprefix("model__"): value for name, value in cell.items()},
        "mean": float(mean),
        "se": float(sd / np.sqrt(folds - 1)),  # scikit-learn's SD has ddof 0
        "true": clone(pipeline).set_params(**cell).fit(X, y).score(X_fresh, y_fresh) if np.isfinite(mean) else None,
    }
    for cell, mean, sd in zip(results["params"], results["mean_test_score"], results["std_test_score"])
]
winner = candidates[search.best_index_]
summary = [{"selected": winner["mean"], "true": winner["true"]}]
print(*candidates, sep="\n")
print("winner:", winner)
