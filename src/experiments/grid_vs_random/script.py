"""Grid and random search with the same number of trials. The Sobol and Latin designs are left out."""

import numpy as np

peak = ...
width = ...
minor = ...
dimensions = ...
values_per_axis = ...
repetitions = ...
seed = ...


def objective(points: np.ndarray) -> np.ndarray:
    return np.exp(-((points[:, 0] - peak) ** 2) / width) + minor * np.cos(6 * points[:, 1:]).sum(axis=1)


axis = np.linspace(0, 1, values_per_axis)
grid = np.stack(np.meshgrid(*[axis] * dimensions), axis=-1).reshape(-1, dimensions)
grid_best = objective(grid).max()
bests = np.array(
    [objective(np.random.default_rng(seed + r).random(grid.shape)).max() for r in range(repetitions)]
)

summary = [
    {
        "budget": len(grid),
        "grid": float(grid_best),
        "random": float(bests.mean()),
        "se": float(bests.std(ddof=1) / np.sqrt(repetitions)),
        "random-wins": float((bests > grid_best).mean()),
    }
]
print(*summary, sep="\n")
