def simplest(signs: dict) -> object:
    """The one-standard-error rule: the simplest candidate that is that close to the best.

    A parameter's sign is 1 if a larger value makes the model more flexible, and -1 if simpler.
    """

    def choose(results: dict) -> int:
        means, candidates = results["mean_test_score"], results["params"]
        best = np.nanargmax(means)
        scores = [results[name][best] for name in results if name.startswith("split")]
        standard_error = np.std(scores, ddof=1) / np.sqrt(len(scores))

        def is_simpler(one: int, other: int) -> bool:
            for name, sign in signs.items():
                # None means no limit. A word such as "scale" has no size, so it decides nothing.
                pair = [candidates[at].get(name, "absent") for at in (one, other)]
                first, second = [np.inf if value is None else value for value in pair]
                if first != second and not any(isinstance(value, str) for value in pair):
                    return sign * first < sign * second
            return means[one] > means[other]

        winner, *others = np.flatnonzero(means >= means[best] - standard_error)
        for candidate in others:
            if is_simpler(candidate, winner):
                winner = candidate
        return winner

    return choose
