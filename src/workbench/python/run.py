# To use a cluster, run what follows under joblib.parallel_config(backend="dask").
tests = cross_validate(search, X, y, cv=outer_folds, return_estimator=True, error_score="raise"{groups})
search.fit(X, y{fit_groups})


def named(parameters: dict) -> dict:
    return {name.removeprefix("model__"): value for name, value in parameters.items()}


results = search.cv_results_
candidates = [
    {**named(parameters), "mean": {sign}mean, "se": sd / np.sqrt(folds - 1)}
    for parameters, mean, sd in zip(results["params"], results["mean_test_score"], results["std_test_score"])
]
outer = [
    {"fold": fold, **named(fitted.best_params_), "score": {sign}score}
    for fold, (fitted, score) in enumerate(zip(tests["estimator"], tests["test_score"]), start=1)
]
summary = [{"selected": candidates[search.best_index_]["mean"], "nested": {sign}tests["test_score"].mean()}]
print(pd.DataFrame(candidates).to_string(), pd.DataFrame(outer).to_string(), sep="\n\n")
print("\nFinal model:", named(search.best_params_))
print("Estimate to report:", summary[0]["nested"])
print("The winner's own score (do not report it):", summary[0]["selected"])
