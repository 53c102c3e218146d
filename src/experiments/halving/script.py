"""Random search and successive halving over the same candidates.

scikit-learn has no Hyperband, so that search is left out.
"""

from functools import partial
from unittest.mock import patch

import numpy as np
from scipy import stats
from sklearn.datasets import make_classification
from sklearn.ensemble import RandomForestClassifier
from sklearn.experimental import enable_halving_search_cv  # noqa: F401
from sklearn.model_selection import HalvingRandomSearchCV, RandomizedSearchCV, train_test_split

searches = ...
first_rung = ...
factor = ...
trials = ...
rows = ...
trees = ...
folds = ...
seed = ...

X, y = make_classification(rows, 25, n_informative=10, random_state=seed)
X, X_test, y, y_test = train_test_split(X, y, test_size=0.25, stratify=y, random_state=seed)
forest = RandomForestClassifier(trees, random_state=seed)
space = {
    "max_depth": stats.randint(2, 20),
    "max_features": stats.loguniform(0.05, 1),
    "min_samples_leaf": stats.randint(1, 40),
}
# To use a cluster, run the searches under joblib.parallel_config(backend="dask").
options = {"cv": folds, "random_state": seed, "n_jobs": -1}
halving = partial(HalvingRandomSearchCV, forest, space, n_candidates=trials, factor=factor, **options)

to_run = {"random": RandomizedSearchCV(forest, space, n_iter=trials, **options)} if "random" in searches else {}
to_run |= {name: halving(min_resources=name) for name in ("smallest", "exhaust") if name in searches}
if first_rung:
    to_run["chosen"] = halving(min_resources=first_rung)

summary = []
for name, search in to_run.items():
    # Successive halving breaks ties by an unstable sort, whose result depends on the processor.
    with patch("numpy.argsort", partial(np.argsort, kind="stable")):
        search.fit(X, y)
    fits = len(search.cv_results_["params"]) * folds + 1
    summary.append({"search": name, "cv": float(search.best_score_), "test": search.score(X_test, y_test), "fits": fits})
print(*summary, sep="\n")
