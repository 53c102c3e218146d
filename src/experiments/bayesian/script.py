"""The model's posterior, and the grid and random rows of the race.

Overtune's choice of trials, its fit of the kernel and its Sobol points do not exist in
scikit-learn. So the trials and the kernel are copied in below, and the Sobol and Bayesian rows of
the race are left out.
"""

from itertools import product

import numpy as np
from sklearn.datasets import make_moons
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import ConstantKernel, Matern
from sklearn.model_selection import cross_val_score
from sklearn.svm import SVC

objective = ...
noise = ...
trials = ...
dimensions = ...
grid_values = ...
repetitions = ...
seed = ...
tried = ...
amplitude = ...
length_scale = ...
alpha = ...  # the noise variance that the model assumes


class Problem:
    """One repetition's score on the unit cube."""

    def __init__(self, seed: int, dimensions: int) -> None:
        rng = np.random.default_rng(seed)
        self.peak = 0.15 + 0.7 * rng.random(dimensions)
        self.draws = rng.normal(size=trials)
        self.random_points = rng.random((trials, dimensions))
        self.X, self.y = make_moons(1080, noise=0.35, random_state=seed)

    def svc(self, x: np.ndarray) -> SVC:
        return SVC(gamma=10 ** (5 * x[0] - 2), C=10 ** (4 * x[1] - 2) if len(x) > 1 else 1)

    def truth(self, x: np.ndarray) -> float:
        if objective == "svc":
            return self.svc(x).fit(self.X[:80], self.y[:80]).score(self.X[80:], self.y[80:])
        if objective == "jagged":
            phase = (x - self.peak).sum()
            return 0.75 + 0.025 * (np.cos(97 * phase) + np.cos(157 * phase))
        high, low = (np.exp(-((x - top) ** 2).mean() / 0.02) for top in (self.peak, (self.peak + 0.5) % 1))
        return 0.7 + 0.15 * high + 0.08 * low

    def scores(self, points: np.ndarray) -> list[float]:
        if objective == "svc":
            return [cross_val_score(self.svc(x), self.X[:80], self.y[:80], cv=4).mean() for x in points]
        return [self.truth(x) + noise * draw for x, draw in zip(points, self.draws)]


posterior = []
if tried:
    points = np.array(tried)[:, None]
    kernel = ConstantKernel(amplitude) * Matern(length_scale, nu=2.5)
    model = GaussianProcessRegressor(kernel, alpha=alpha, optimizer=None, normalize_y=True)
    model.fit(points, Problem(seed, 1).scores(points))
    means, sds = model.predict(np.linspace(0, 1, 21)[:, None], return_std=True)
    posterior = [{"mean": float(mean), "sd": float(sd)} for mean, sd in zip(means, sds)]

problems = [Problem(seed + r, dimensions) for r in range(repetitions)]
grid = np.array(list(product((np.arange(grid_values) + 0.5) / grid_values, repeat=dimensions)))
summary = []
for search in ("grid", "random"):
    picks = []
    for problem in problems:
        points = grid if search == "grid" else problem.random_points
        scores = problem.scores(points)
        picks.append((max(scores), problem.truth(points[np.argmax(scores)])))
    reported, true = np.mean(picks, axis=0)
    summary.append({"search": search, "reported": float(reported), "true": float(true)})

print(*posterior, *summary, sep="\n")
