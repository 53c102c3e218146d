
grid = ...  # scikit-learn has no refinement, so this is the last of the grids that were searched
folds = ...
refit = ...

# The test rows are set aside before the search, and stand in for new rows.
train, test = next(holdout.split(X, y, groups))
y, groups = np.asarray(y), None if groups is None else np.asarray(groups)[train]
X, X_test, y, y_test = X.iloc[train], X.iloc[test], y[train], y[test]

search = GridSearchCV(pipeline, grid, cv=splitter, refit=refit, n_jobs=-1)
results = search.fit(X, y, groups=groups).cv_results_


def test_score(cell):
    return float(clone(pipeline).set_params(**cell).fit(X, y).score(X_test, y_test))


candidates = [
    {
        **{name.removeprefix("model__"): value for name, value in cell.items()},
        "mean": float(mean),
        "se": float(sd / np.sqrt(folds - 1)),  # scikit-learn's SD has ddof 0
        "true": test_score(cell) if np.isfinite(mean) else None,
    }
    for cell, mean, sd in zip(results["params"], results["mean_test_score"], results["std_test_score"])
]
winner = candidates[search.best_index_]
summary = [{"selected": winner["mean"], "true": winner["true"]}]
print(*candidates, sep="\n")
print("winner:", winner)
