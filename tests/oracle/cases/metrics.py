"""Every metric on noisy predictions, with tied scores and with classes that one side lacks."""

import warnings

import numpy as np
from sklearn import metrics


def classes(seed: int, rows: int, count: int) -> dict[str, object]:
    rng = np.random.default_rng(seed)
    truth = rng.integers(0, count, rows)
    labels = np.where(rng.random(rows) < 0.6, truth, rng.integers(0, count, rows))
    scores = np.round(truth + rng.normal(size=rows), seed % 3) if count == 2 else []
    with warnings.catch_warnings(action="ignore"):
        expected = {
            "accuracy": metrics.accuracy_score(truth, labels),
            "balanced-accuracy": metrics.balanced_accuracy_score(truth, labels),
        }
    if count == 2:
        expected["f1"] = metrics.f1_score(truth, labels, pos_label=seed % 2)
        expected["roc-auc"] = metrics.roc_auc_score(truth, scores)
    else:
        expected["f1"] = metrics.f1_score(truth, labels, average="macro")
    return {
        "classes": count, "positive": seed % 2, "truth": truth, "labels": labels, "scores": scores,
        "expected": expected,
    }


def values(seed: int, rows: int) -> dict[str, object]:
    rng = np.random.default_rng(seed)
    truth = np.round(rng.normal(100, 30, rows), 2)
    guesses = np.round(truth + rng.normal(0, 10 + 10 * seed, rows), 2)
    expected = {
        "rmse": metrics.root_mean_squared_error(truth, guesses),
        "r2": metrics.r2_score(truth, guesses),
    }
    return {"truth": truth, "values": guesses, "expected": expected}


def build() -> list[dict[str, object]]:
    shapes = [(rows, count) for count in (2, 3, 12) for rows in (9, 14, 37, 60, 150, 400)]
    return [classes(seed, *shape) for seed, shape in enumerate(shapes)] + [
        values(seed, rows) for seed, rows in enumerate((2, 7, 50, 300))
    ]
