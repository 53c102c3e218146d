# 5. Run the search once more, on all the rows. Its winner is the model to use.

tuned, choice = tune(X, y$groups{, groups})
final_model = tuned[choice].best_estimator_

candidates = []
for name, search in tuned.items():
    results = search.cv_results_
    for at, parameters in enumerate(results["params"]):
        candidates.append({
            "learner": name,
            "mean": $error{-}results["mean_test_score"][at],
            "se": results["std_test_score"][at] / np.sqrt(search.n_splits_ - 1),
#if halving
            "rows": results["n_resources"][at],
#end
            **plain_names(parameters),
        })
show("Every candidate", candidates)

summary = [{
    "verdict": verdict,
    **estimate("search"),
    "baseline": baseline,
#if permutations
    "p-value": p_value,
#end
    "learner": choice,
#if one_se
    "selected": $error{-}inner_score(tuned[choice]),
#else
    "selected": $error{-}tuned[choice].best_score_,
#end
}]
show("Summary", summary)
print("Report `nested` and its interval. `selected`, the winner's own score, is often too good.")
print("\nFinal model:", choice, plain_names(tuned[choice].best_params_))

#if predicts
#if not unlabelled
new_predictions = predict(final_model, X_new)
#else
#if not new_rows
new_predictions = predict(final_model, X_unlabelled)
#else
new_predictions = pd.concat([
    predict(final_model, X_unlabelled).assign(file="table"),
    predict(final_model, X_new).assign(file="new rows"),
])
#end
#end
show("The final model's predictions", new_predictions)
#else
# To predict new rows, put them in a DataFrame with the columns of X: predict(final_model, X_new)
#end
