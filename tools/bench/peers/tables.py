"""Writes synthetic tables as CSV. Reads their shapes, by path, as JSON."""

import json
import sys

import numpy as np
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


if __name__ == "__main__":
    for path, shape in json.load(sys.stdin).items():
        write(path, **shape)
