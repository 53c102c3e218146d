"""Generated and bundled data, kept as the first row and position-weighted column means."""

import numpy as np
from sklearn import datasets

from .generators import checksum

FIELDS = ("rows", "features", "informative", "redundant", "classes", "seed")
SHAPES = [
    (1500, 60, 8, 20, 2, 0), (3200, 25, 10, 2, 2, 1), (301, 20, 8, 2, 2, 2), (50, 2, 2, 0, 2, 3),
    (499, 12, 4, 3, 3, 4), (200, 40, 35, 1, 5, 5), (98, 9, 7, 2, 49, 6), (3, 4, 2, 2, 2, 7),
]


def digest(x: np.ndarray, y: np.ndarray) -> dict[str, object]:
    means = np.average(x, axis=0, weights=np.arange(1, len(x) + 1))
    return {"first": x[0], "means": means, "target": checksum(y)}


def classification(*shape: int) -> dict[str, object]:
    rows, features, informative, redundant, classes, seed = shape
    data = datasets.make_classification(
        rows, features, n_informative=informative, n_redundant=redundant, n_classes=classes, random_state=seed
    )
    return {"recipe": dict(zip(FIELDS, shape))} | digest(*data)


def build() -> dict[str, object]:
    return {
        "classification": [classification(*shape) for shape in SHAPES],
        "moons": [
            {"rows": rows, "noise": noise, "seed": seed}
            | digest(*datasets.make_moons(rows, noise=noise, random_state=seed))
            for seed, (rows, noise) in enumerate([(200, 0.3), (101, 0.0), (3, 0.1), (1, 0.2)])
        ],
        "bundled": {
            "iris": digest(*datasets.load_iris(return_X_y=True)),
            "wine": digest(*datasets.load_wine(return_X_y=True)),
            "diabetes": digest(*datasets.load_diabetes(return_X_y=True, scaled=False)),
        },
    }
