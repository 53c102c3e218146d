"""Draws from NumPy's two generators. Long streams are kept as checksums."""

from collections.abc import Iterable

import numpy as np
from sklearn.utils.random import sample_without_replacement

LIMITS = [1, 2, 3, 10, 1000, 2**31 + 1, 2**32 - 1, 2**32, 2**32 + 1, 10**15, 2**62 + 1]
BINOMIALS = [
    (500, 0.7), (500, 0.5), (100, 0.3), (61, 0.5), (60, 0.5), (20, 0.9), (1, 0.5), (0, 0.5),
    (50, 0.0), (50, 1.0), (2000, 0.02), (10**4, 0.7), (10**6, 1e-5), (10**9, 0.25),
]
SAMPLES = [(10**12, 5), (1000, 10), (1000, 11), (100, 98), (100, 99), (300, 298), (4, 4), (9, 0)]


def checksum(values: Iterable[int]) -> int:
    total = 0
    for value in values:
        total = (total * 1_000_003 + int(value)) % 2**64
    return total


def modern(entropy: int | list[int]) -> dict[str, object]:
    rng = np.random.default_rng(entropy)
    mixed = [[rng.integers(0, limit), rng.random()] for limit in LIMITS * 2]
    permutation = rng.permutation(1000)
    normals = rng.normal(size=200_000)
    return {
        "entropy": entropy,
        "mixed": mixed,
        "permutation": checksum(permutation),
        "normals": normals[::5000],
        "tails": normals[abs(normals) > 3.6],
        "binomials": [checksum(rng.binomial(n, p, 50_000)) for n, p in BINOMIALS],
    }


def legacy(seed: int) -> dict[str, object]:
    rng = np.random.RandomState(seed)
    return {
        "seed": seed,
        "mixed": [[rng.randint(limit), rng.uniform(), rng.normal()] for limit in LIMITS * 2],
        "permutation": checksum(rng.permutation(1000)),
        "samples": [checksum(sample_without_replacement(n, k, random_state=rng)) for n, k in SAMPLES],
    }


def build() -> dict[str, object]:
    entropies = [0, 1, 2**32 + 5, 2**64 - 1, [7, 1], [1, 2, 3, 4, 5, 6]]
    return {
        "limits": LIMITS,
        "binomials": BINOMIALS,
        "samples": SAMPLES,
        "modern": [modern(entropy) for entropy in entropies],
        "legacy": [legacy(seed) for seed in (0, 42, 2**32 - 1)],
    }
