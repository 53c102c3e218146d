"""Nearest neighbours, fitted on all but every third row, on data without tied distances."""

from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from .svc import Grid, case

GRID: Grid = [{"n_neighbors": [1, 4, 15], "weights": ["uniform", "distance"], "p": [1, 2]}]
SHAPES = [
    (24, 3, 2, 0, 2, 1), (6000, 2, 2, 0, 2, 2), (9000, 15, 9, 0, 2, 3), (3000, 12, 3, 9, 3, 4), (1500, 17, 8, 2, 9, 5),
    (150, 701, 5, 2, 2, 6),
]


def build() -> list[dict[str, object]]:
    cases = [case(KNeighborsClassifier(), source, GRID) for source in [*SHAPES, "wine"]]
    cases.append(case(KNeighborsClassifier(), "wine", [{**GRID[0], "p": [2]}], scale=False))
    return cases + [case(KNeighborsRegressor(), source, GRID, regression=True) for source in ("diabetes", SHAPES[4])]
