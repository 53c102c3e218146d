"""Writes synthetic tables as CSV. Reads their shapes, by path, as JSON."""

import json
import sys

import numpy as np
import pandas as pd
from sklearn.datasets import make_classification, make_regression


def write(path: str, rows: int, columns: int, classes: int = 0, levels: int = 0) -> None:
    informative = min(columns - 2, 10)
    if classes:
        X, y = make_classification(rows, columns, n_informative=informative, n_classes=classes, random_state=0)
    else:
        X, y = make_regression(rows, columns, n_informative=informative, noise=20, random_state=0)
    if levels:
        X = np.floor(X.argsort(axis=0).argsort(axis=0) * levels / rows)
    header = ",".join([*(f"x{column}" for column in range(columns)), "target"])
    formats = ["%d" if levels else "%.5f"] * columns + ["%d" if classes else "%.5f"]
    np.savetxt(path, np.column_stack([X, y]), fmt=formats, delimiter=",", header=header, comments="")


def write_mixed(path: str, rows: int, columns: int, categories: list[int]) -> None:
    """Like a census: numbers of several kinds, text with uneven levels, some blanks, and a yes or no."""
    rng = np.random.default_rng(0)
    table, effects = {}, []
    for column in range(columns):
        hidden = rng.normal(size=rows)
        kinds = {
            "years": np.round(42 + 11 * hidden),
            "amount": np.round(np.exp(7 + hidden), 2),
            "visits": rng.poisson(np.exp(0.5 + 0.6 * hidden)),
            "reading": np.where(rng.random(rows) < 0.03, np.nan, np.round(hidden, 3)),
        }
        name, values = list(kinds.items())[column % len(kinds)]
        table[f"{name}_{column}"] = values
        effects.append(rng.normal() * (hidden if column % 3 else np.abs(hidden)))
    for column, levels in enumerate(categories):
        shares = 1 / np.arange(1, levels + 1) ** 1.2
        codes = rng.choice(levels, rows, p=rng.permutation(shares / shares.sum()))
        names = ["".join(rng.choice(list("bcdfgklmprstvz"), 7)) for _ in range(levels)]
        table[f"kind_{column}"] = np.array(names)[codes]
        effects.append(rng.normal(size=levels)[codes])
    # The products give boosting something that a linear model cannot find.
    signal = sum(effects) + sum(one * other for one, other in zip(effects[::4], effects[::-3]))
    score = 2.5 * signal / signal.std() + rng.logistic(size=rows)
    table["target"] = np.where(score > np.quantile(score, 0.7), "yes", "no")
    pd.DataFrame(table).to_csv(path, index=False, float_format="%.10g")


if __name__ == "__main__":
    for path, shape in json.load(sys.stdin).items():
        (write_mixed if "categories" in shape else write)(path, **shape)
