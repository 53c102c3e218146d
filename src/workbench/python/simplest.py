def simplest(results: dict) -> int:
    """The most regularised candidate within one standard error of the best."""
    means = results["mean_test_score"]
    best = np.nanargmax(means)
    floor = means[best] - results["std_test_score"][best] / np.sqrt(folds - 1)

    def size(value: object) -> float:
        return np.inf if value is None else 0 if isinstance(value, str) else value

    def complexity(at: int) -> list[float]:
        values = results["params"][at]
        return [sign * size(values.get(name, 0)) for name, sign in complexity_signs] + [-means[at]]

    return min(np.flatnonzero(means >= floor), key=complexity)
