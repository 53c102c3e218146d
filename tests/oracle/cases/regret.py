"""The regret that Optuna's default sampler and random search leave on two standard functions."""

from collections.abc import Callable

import numpy as np
import optuna

SEEDS = 30
DEPTHS = np.array([1.0, 1.2, 3.0, 3.2])
STEEPNESS = np.array([
    [10, 3, 17, 3.5, 1.7, 8],
    [0.05, 10, 17, 0.1, 8, 14],
    [3, 3.5, 1.7, 10, 17, 8],
    [17, 8, 0.05, 10, 0.1, 14],
])
CENTRES = 1e-4 * np.array([
    [1312, 1696, 5569, 124, 8283, 5886],
    [2329, 4135, 8307, 3736, 1004, 9991],
    [2348, 1451, 3522, 2883, 3047, 6650],
    [4047, 8828, 8732, 5743, 1091, 381],
])
Regret = Callable[[np.ndarray], float]


def branin(unit: np.ndarray) -> float:
    x, y = 15 * unit[0] - 5, 15 * unit[1]
    valley = y - 5.1 * x**2 / (4 * np.pi**2) + 5 * x / np.pi - 6
    return float(valley**2 + 10 * (1 - 1 / (8 * np.pi)) * (np.cos(x) + 1))


def hartmann(unit: np.ndarray) -> float:
    return float(3.32236801141551 - DEPTHS @ np.exp(-(STEEPNESS * (unit - CENTRES) ** 2).sum(1)))


def with_optuna(regret: Regret, dimensions: int, trials: int, seed: int) -> float:
    def objective(trial: optuna.Trial) -> float:
        return regret(np.array([trial.suggest_float(f"x{j}", 0, 1) for j in range(dimensions)]))

    study = optuna.create_study(sampler=type(optuna.create_study().sampler)(seed=seed))
    study.optimize(objective, n_trials=trials)
    return study.best_value


def case(regret: Regret, dimensions: int, trials: int) -> dict[str, object]:
    draws = [np.random.default_rng(seed).random((trials, dimensions)) for seed in range(SEEDS)]
    return {
        "dimensions": dimensions,
        "trials": trials,
        "optuna": [with_optuna(regret, dimensions, trials, seed) for seed in range(SEEDS)],
        "random": [min(map(regret, points)) for points in draws],
    }


def build() -> dict[str, object]:
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    return {
        "sampler": type(optuna.create_study().sampler).__name__,
        "wells": {"depths": DEPTHS, "steepness": STEEPNESS, "centres": CENTRES},
        "branin": case(branin, 2, 40),
        "hartmann": case(hartmann, 6, 100),
    }
