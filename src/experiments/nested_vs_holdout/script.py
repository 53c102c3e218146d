"""A tuned forest's accuracy by nested cross-validation and by one hold-out.

The true scores need fresh rows from the same generator, which scikit-learn cannot draw.
"""

from sklearn.datasets import make_classification
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_score, train_test_split

rows = ...
trees = ...
folds = ...
outer_folds = ...
seed = ...

# To use a cluster, run this under joblib.parallel_config(backend="dask").
search = GridSearchCV(
    RandomForestClassifier(trees, random_state=seed),
    {"max_depth": [3, 6, 12], "min_samples_leaf": [1, 5, 20]},
    cv=StratifiedKFold(folds, shuffle=True, random_state=seed),
    n_jobs=-1,
)
outer = StratifiedKFold(outer_folds, shuffle=True, random_state=seed + 1)

summary = []
for n in rows:
    X, y = make_classification(n, 20, n_informative=8, random_state=seed)
    nested = float(cross_val_score(search, X, y, cv=outer).mean())
    X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.25, stratify=y, random_state=seed + 1)
    summary.append({"rows": n, "nested": nested, "holdout": search.fit(X_train, y_train).score(X_test, y_test)})
print(*summary, sep="\n")
