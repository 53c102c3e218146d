"""The training, cross-validation and true score for each value of one hyperparameter."""

import numpy as np
from sklearn.datasets import make_moons
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

model = ...
hyperparameter = ...
values = ...
rows = ...
noise = ...
folds = ...
seed = ...
edits = ...  # your changes: (row, class, new place or None)

X, y = make_moons(rows, noise=noise, random_state=seed)
X_new, y_new = make_moons(2000, noise=noise, random_state=seed + 1)
for row, label, place in edits:
    if row == len(y):
        X, y = np.vstack([X, place]), np.append(y, label)
    y[row] = label
    if place is not None:
        X[row] = place

splitter = StratifiedKFold(folds, shuffle=True, random_state=seed)
curve = []
for value in values:
    model.set_params(**{hyperparameter: value})
    cv = float(cross_val_score(model, X, y, cv=splitter).mean())
    model.fit(X, y)
    curve.append({"value": value, "train": model.score(X, y), "cv": cv, "true": model.score(X_new, y_new)})
print(*curve, sep="\n")
