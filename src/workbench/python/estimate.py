#if holdout
# 3. Test the whole search on held-out rows. The search runs on the other rows alone, so the test
# rows have no part in any choice. Two simple models get the same test.
#else
# 3. Test the whole search, by nested cross-validation. It runs again in each outer fold, on the
# training rows alone, so the test rows have no part in any choice. For comparison, two simple
# models get the same test.
#end

from sklearn.dummy import Dummy$kind
simple_models = {
    "untuned-linear": $linear,
    "baseline": Dummy$kind(),  # Always predicts the $classes{commonest class|mean}.
}
outer_folds = $outer
scores = {name: [] for name in ["search", *searches, *simple_models]}
outer, predictions = [], []
for repeat, splitter in enumerate(outer_folds, start=1):
    for fold, (train, test) in enumerate(splitter.split(X, y$groups{, groups}), start=1):
        X_train, y_train, X_test, y_test = X.iloc[train], y.iloc[train], X.iloc[test], y.iloc[test]
        tuned, choice = tune(X_train, y_train$groups{, groups.iloc[train]})
        simple = {name: clone(model).fit(X_train, y_train) for name, model in simple_models.items()}
        models = {"search": tuned[choice], **tuned, **simple}
        for name, model in models.items():
            scores[name].append($error{-}scorer(model, X_test, y_test))
        outer.append({
            "fold": fold, "repeat": repeat, "learner": choice,
            "score": scores["search"][-1], "baseline": scores["baseline"][-1],
            **plain_names(tuned[choice].best_params_),
        })
        print(f"Repeat {repeat}, fold {fold}: {choice} scores", round(scores["search"][-1], 3))
        if repeat == 1:
            actual = y_test$class_names{.map(class_names)}.to_numpy()
            predictions.append(predict(tuned[choice], X_test).assign(fold=fold, actual=actual))
predictions = pd.concat(predictions).sort_values("row")

show("Each outer fold's winner", outer)
show("Out-of-fold predictions, for the first rows", predictions.head(10))


# 4. Say how sure the scores are, and compare them.

from scipy import stats
#if holdout
# One test has no spread. So score it again with each of ten blocks of its $groups{groups of }rows left out.
#if groups
_, places = np.unique(groups.iloc[test], return_inverse=True)
#else
places = np.arange(len(test))
#end
count = places.max() + 1
blocks = places * min(10, count) // count
for name, model in models.items():
    for block in np.unique(blocks):
        scores[name].append($error{-}scorer(model, X_test[blocks != block], y_test[blocks != block]))


def interval(values: list) -> tuple:
    """The test's own value, and the jackknife's 95% interval from the values that follow it."""
    mean, n = values[0], len(values) - 1
    error = np.std(values[1:], ddof=1) * (n - 1) / np.sqrt(n)
#else

def interval(values: list) -> tuple:
    """The mean and its 95% interval, widened because folds share rows (Nadeau and Bengio)."""
    mean, n, folds = np.mean(values), len(values), $fold_count
    error = np.std(values, ddof=1) * np.sqrt(1 / n + 1 / (folds - 1))
#end
    half_width = stats.t.ppf(0.975, n - 1) * error
    return mean, mean - half_width, mean + half_width


def estimate(name: str) -> dict:
    """A model's score, with an interval that holds only possible scores."""
    mean, low, high = interval(scores[name])
#if classes
    # Folds can agree more closely than chance allows. Then use Wilson's interval for a share.
    prior = stats.norm.ppf(0.975) ** 2 / $units  # The score rests on $units independent cases.
    centre = (mean + prior / 2) / (1 + prior)
    half_width = np.sqrt(prior * (mean * (1 - mean) + prior / 4)) / (1 + prior)
    if $accuracy{high - low < 0.8 * 2 * half_width|low == 1}:
        low, high = centre - half_width, centre + half_width
    return {"nested": mean, "low": max(low, 0.0), "high": min(high, 1.0)}
#else
#if error
    return {"nested": mean, "low": max(low, 0.0), "high": high}
#else
    return {"nested": mean, "low": low, "high": min(high, 1.0)}
#end
#end


def gain(name: str, other: str) -> tuple:
    """By how much one model beats another on the same test rows."""
#if error
    return interval(np.subtract(scores[other], scores[name]))  # A lower error is a gain.
#else
    return interval(np.subtract(scores[name], scores[other]))
#end


best = $error{min|max}(searches, key=lambda name: estimate(name)["nested"])
learners = []
for name in [*searches, *simple_models]:
    row = {"learner": name, **estimate(name)}
    row["chosen"] = sum(fold["learner"] == name for fold in outer) if name in searches else None
    for label, other in [("baseline", "baseline"), ("linear", "untuned-linear"), ("best", best)]:
        row[f"vs-{label}"], row[f"vs-{label}-low"], row[f"vs-{label}-high"] = gain(name, other)
    learners.append(row)
show("Each learner on the same folds", learners)

baseline = estimate("baseline")["nested"]
#if guessing
# Guessing has a higher F1 than the baseline: 2p / (1 + p) if a share p of the rows is positive,
# and 1 / classes with more than two classes. So that is the score to beat.
mean_gain, least_gain, _ = interval(np.subtract(scores["search"], $guessing))
#else
mean_gain, least_gain, _ = gain("search", "baseline")
#end
if mean_gain <= 1e-12 * abs(baseline):
    verdict = "no-better"
else:
    verdict = "better" if least_gain > 0$r2{ and estimate("search")["nested"] > 0} else "unclear"
#if doubts

# Overtune also checked the table, and found these problems. This script does not repeat the checks.
open_checks = [
$doubts
]
if open_checks:
    verdict = "suspect"
    print("\nDo not trust the scores until you have looked at this:", *open_checks, sep="\n- ")
#end
