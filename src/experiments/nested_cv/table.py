
grid = ...
search = GridSearchCV(pipeline, grid, cv=inner_folds, n_jobs=-1)


def named(parameters):
    return {name.removeprefix("model__"): value for name, value in parameters.items()}


# How well will it do? Cross-validate the search itself.
nested = cross_validate(search, X, y, groups=groups, cv=outer_folds, params={"groups": groups}, return_estimator=True)
outer = [
    {"fold": fold, **named(own.best_params_), "inner": float(own.best_score_), "score": float(score)}
    for fold, (own, score) in enumerate(zip(nested["estimator"], nested["test_score"]), start=1)
]

# Which model do we use? Search once more, on all rows.
search.fit(X, y, groups=groups)
summary = [
    {
        "nested": float(nested["test_score"].mean()),
        "selected": float(search.best_score_),
        "again": float(cross_val_score(search.best_estimator_, X, y, groups=groups, cv=outer_folds).mean()),
        "best-fold": float(nested["test_score"].max()),
    }
]
print(*outer, *summary, f"final model: {named(search.best_params_)}", sep="\n")
