def simplest(results: dict) -> int:
    """The simplest candidate within one standard error of the best."""
    means, candidates = results["mean_test_score"], results["params"]
    best = np.nanargmax(means)
    scores = [results[f"split{fold}_test_score"][best] for fold in range(folds)]
    close = np.flatnonzero(means >= means[best] - np.std(scores, ddof=1) / np.sqrt(folds))

    def is_simpler(one: int, other: int) -> bool:
        for name, sign in complexity_signs.items():
            pair = [candidates[at].get(name, "absent") for at in (one, other)]
            first, second = [np.inf if value is None else value for value in pair]
            if first != second and not any(isinstance(value, str) for value in pair):
                return sign * first < sign * second
        return means[one] > means[other]

    held = close[0]
    for candidate in close[1:]:
        if is_simpler(candidate, held):
            held = candidate
    return held
