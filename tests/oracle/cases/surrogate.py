"""Gaussian-process posteriors at fixed hyperparameters, and the acquisition rules on them."""

import numpy as np
from scipy.stats import norm
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import ConstantKernel, Matern

# Observations, continuous axes, levels of one more categorical axis, amplitude, noise.
SHAPES = [
    (1, 1, 0, 1.0, 0.1),
    (6, 1, 0, 0.7, 0.0),
    (25, 1, 0, 2.0, 0.05),
    (40, 2, 0, 30.0, 1e-6),
    (50, 6, 0, 1.3, 1e-3),
    (150, 4, 0, 0.9, 1e-6),
    (30, 2, 3, 1.5, 0.01),
]
PROBES = 20


def case(seed: int, rows: int, axes: int, levels: int, amplitude: float, noise: float) -> dict[str, object]:
    rng = np.random.default_rng(seed)
    points = rng.random((rows + PROBES, axes + (levels > 0)))
    scores = 5 + 3 * np.sin(4 * points[:rows].sum(1))
    lengths = 0.15 + 0.5 * rng.random(points.shape[1])
    x = points / lengths
    if levels:
        # Any two categories lie one unit apart.
        one_hot = np.eye(levels)[(points[:, -1] * levels).astype(int)] / np.sqrt(2)
        x = np.hstack([x[:, :-1], one_hot / lengths[-1]])
    kernel = ConstantKernel(amplitude) * Matern(1.0, nu=2.5)
    model = GaussianProcessRegressor(kernel, alpha=noise, optimizer=None, normalize_y=True)
    mean, sd = model.fit(x[:rows], scores).predict(x[rows:], return_std=True)
    best = model.predict(x[:rows]).max()
    z = (mean - best) / sd
    return {
        "points": points[:rows], "scores": scores, "probes": points[rows:], "levels": levels,
        "hyperparameters": {"amplitude": amplitude, "noise": noise, "length_scales": lengths},
        "mean": mean, "sd": sd,
        "expected-improvement": sd * (z * norm.cdf(z) + norm.pdf(z)),
        "probability-of-improvement": norm.cdf(z - 0.05 * (scores.std() or 1) / sd),
        "upper-confidence-bound": mean + 2 * sd,
    }


def build() -> list[dict[str, object]]:
    return [case(seed, *shape) for seed, shape in enumerate(SHAPES)]
