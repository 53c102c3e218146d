"""How far above its true score is the best of many noisy scores?"""

import numpy as np

candidates = ...
noise_model = ...
true_score = ...
noise = ...  # normal model
correlation = ...  # normal model
spread = ...  # normal model
validation_rows = ...  # binomial model
repetitions = ...
seed = ...

sizes = [k * 10**p for p in range(6) for k in (1, 2, 5) if k * 10**p < candidates] + [candidates]
reported, truth = np.empty((2, repetitions, len(sizes)))
for r in range(repetitions):
    rng = np.random.default_rng(seed + r)
    true = np.full(candidates, float(true_score))
    if noise_model == "binomial":
        scores = rng.binomial(validation_rows, true_score, candidates) / validation_rows
    else:
        aside = np.random.default_rng([seed + r, 1])
        shared = np.sqrt(correlation) * aside.normal()
        true += spread * aside.normal(size=candidates)
        scores = true + noise * (shared + np.sqrt(1 - correlation) * rng.normal(size=candidates))
    winners = [scores[:size].argmax() for size in sizes]
    reported[r], truth[r] = scores[winners], true[winners]

excess = reported - truth
curve = [
    {
        "candidates": size,
        "reported": float(reported[:, i].mean()),
        "optimism": float(excess[:, i].mean()),
        "se": float(excess[:, i].std(ddof=1) / np.sqrt(repetitions)),
    }
    for i, size in enumerate(sizes)
]
print(*curve, sep="\n")
