"""Random search over decision trees: the leader's validation score and its true score."""

import numpy as np
from scipy import stats
from sklearn.datasets import make_classification
from sklearn.model_selection import ParameterSampler
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.parallel import Parallel, delayed

trials = ...
validation_rows = ...
label_noise = ...
space = ...
repetitions = ...
seed = ...

train, validation, new = slice(100), slice(100, 100 + validation_rows), slice(-2000, None)


def search(state: int) -> list[tuple[float, float, bool]]:
    """After each trial: the leader's two scores, and whether an earlier leader was truly better."""
    X, y = make_classification(2100 + validation_rows, 20, n_informative=5, flip_y=label_noise, random_state=state)
    reported, true, best_true, history = -1.0, 0.0, 0.0, []
    for params in ParameterSampler(space, trials, random_state=state):
        tree = DecisionTreeClassifier(random_state=state, **params).fit(X[train], y[train])
        score = tree.score(X[validation], y[validation])
        if score > reported:
            reported, true = score, tree.score(X[new], y[new])
            best_true = max(best_true, true)
        history.append((reported, true, best_true > true))
    return history


histories = np.array(Parallel(n_jobs=-1)(delayed(search)(seed + r) for r in range(repetitions)))
means, errors = histories.mean(axis=0), histories.std(axis=0, ddof=1) / np.sqrt(repetitions)
typical = means[0, 1]  # the true score of a tree that no search has chosen
sigma = np.sqrt(typical * (1 - typical) / validation_rows)

sizes = [k * 10**p for p in range(4) for k in (1, 2, 5) if k * 10**p < trials] + [trials]
curve = [
    {
        "trials": size,
        **dict(zip(["reported", "true", "overtuned"], means[size - 1].tolist())),
        "bound": float(sigma * np.sqrt(2 * np.log(size))),
        **dict(zip(["reported-se", "true-se", "overtuned-se"], errors[size - 1].tolist())),
    }
    for size in sizes
]
print(*curve, sep="\n")
