"""Every splitter on uneven classes and groups. Each `python` is run as written."""

import warnings

import numpy as np
from sklearn import model_selection
from sklearn.utils import resample

from .generators import checksum


def splitters(folds: int, share: float, seed: int) -> list[tuple[dict[str, object], str]]:
    shuffled = f"({folds}, shuffle=True, random_state={seed})"
    once = f"(n_splits=1, test_size={share}, random_state={seed})"
    holdout = {"test_share": share, "seed": seed}
    return [
        ({"Plain": {"folds": folds}}, f"KFold({folds})"),
        ({"Plain": {"folds": folds, "shuffle": seed}}, "KFold" + shuffled),
        ({"Stratified": {"folds": folds}}, f"StratifiedKFold({folds})"),
        ({"Stratified": {"folds": folds, "shuffle": seed}}, "StratifiedKFold" + shuffled),
        ({"Group": {"folds": folds}}, f"GroupKFold({folds})"),
        ({"Group": {"folds": folds, "shuffle": seed}}, "GroupKFold" + shuffled),
        ({"StratifiedGroup": {"folds": folds}}, f"StratifiedGroupKFold({folds})"),
        ({"StratifiedGroup": {"folds": folds, "shuffle": seed}}, "StratifiedGroupKFold" + shuffled),
        ({"Time": {"folds": folds}}, f"TimeSeriesSplit({folds})"),
        ({"Holdout": holdout | {"stratified": False}}, "ShuffleSplit" + once),
        ({"Holdout": holdout | {"stratified": True}}, "StratifiedShuffleSplit" + once),
        ({"GroupHoldout": holdout}, "GroupShuffleSplit" + once),
        (
            {"TimeHoldout": {"test_share": share}},
            f"[train_test_split(range(len(y)), test_size={share}, shuffle=False)]",
        ),
    ]


def answers(python: str, y: np.ndarray, groups: np.ndarray, seed: int) -> dict[str, object]:
    try:
        cv = model_selection.check_cv(eval(python, vars(model_selection) | {"y": y}))
        with warnings.catch_warnings(action="ignore"):
            splits = list(cv.split(y, y, groups))
    except ValueError:
        return {"splits": None}
    if any(len(test) == 0 for _, test in splits):
        return {"splits": None}
    rows = splits[0][0]
    size = int(0.6 * len(rows))
    return {
        "splits": [[checksum(train), checksum(test)] for train, test in splits],
        "subsample": checksum(resample(rows, replace=False, n_samples=size, random_state=seed) if size else []),
    }


def case(seed: int, rows: int, classes: int, folds: int, share: float) -> dict[str, object]:
    rng = np.random.default_rng(seed)
    # Equal classes make the hold-out draw lots among equal remainders.
    uneven = np.minimum(rng.geometric(0.4, rows), classes) - 1
    y = rng.permutation(rows) % classes if seed % 2 else uneven
    groups = 3 * rng.integers(0, rows // 4 + 1, rows)
    results = [
        {"splitter": splitter, "python": python} | answers(python, y, groups, seed)
        for splitter, python in splitters(folds, share, seed)
    ]
    return {"seed": seed, "labels": y, "classes": classes, "groups": groups, "results": results}


def build() -> list[dict[str, object]]:
    shapes = [
        (2, 2, 2, 0.5), (5, 2, 5, 0.9), (9, 3, 3, 0.2), (12, 6, 4, 0.5), (23, 3, 4, 0.25),
        (100, 2, 5, 0.07), (100, 7, 10, 0.3), (98, 49, 2, 0.5), (301, 5, 7, 0.33), (490, 22, 3, 0.1),
    ]
    return [case(2 * index + odd, *shape) for index, shape in enumerate(shapes) for odd in (0, 1)]
