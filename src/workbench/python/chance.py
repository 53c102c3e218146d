# Test against chance: shuffle the targets, so that there is nothing to learn, and do it all again.


def shuffled(seed: int) -> pd.Series:
    rng = np.random.default_rng(seed)
#if has_groups
    # The targets of a group stay together.
    members = [np.flatnonzero(groups == group) for group in np.unique(groups)]
    source = np.zeros(len(y), dtype=int)
    if all(y.iloc[rows].nunique() == 1 for rows in members):  # Any groups can swap one target.
        for rows, other in zip(members, rng.permutation(len(members))):
            source[rows] = members[other][0]
    else:  # Only groups of the same size can swap several.
        for size in np.unique([len(rows) for rows in members]):
            peers = [rows for rows in members if len(rows) == size]
            for rows, other in zip(peers, rng.permutation(len(peers))):
                source[rows] = rng.permutation(peers[other])
    return y.iloc[source]
#else
    return y.iloc[rng.permutation(len(y))]
#end


def nested_score(y: pd.Series) -> float:
    fold_scores = []
    for train, test in outer_folds[0].split(X, y$groups{, groups}):
        tuned, choice = tune(X.iloc[train], y.iloc[train]$groups{, groups.iloc[train]})
        fold_scores.append($error{-}scorer(tuned[choice], X.iloc[test], y.iloc[test]))
    return np.mean(fold_scores)


by_chance = np.array([nested_score(shuffled($seed + at)) for at in range($permutations)])
permutations = [{"permutation": at, "score": own} for at, own in enumerate(by_chance, start=1)]
observed = np.mean(scores["search"][:$fold_count])  # The first repeat, like the permutations.
worse = np.sum($error{by_chance - observed|observed - by_chance} > 1e-12 * abs(observed))
p_value = (1 + len(by_chance) - worse) / (1 + len(by_chance))
show("Scores with shuffled targets", permutations)
