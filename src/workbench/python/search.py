#if positive
from sklearn.metrics import f1_score, make_scorer
scorer = make_scorer(f1_score, pos_label=$positive)
#else
#if equal_rows
from sklearn.metrics import roc_auc_score
def scorer(model: BaseEstimator, X: pd.DataFrame, y: pd.Series) -> float:
    """ROC AUC. Equal rows are predicted once, since rounding could otherwise rank them apart."""
    keys = pd.util.hash_pandas_object(X, index=False)
    _, first, copy_of = np.unique(keys, return_index=True, return_inverse=True)
    if hasattr(model, "decision_function"):
        return roc_auc_score(y, model.decision_function(X.iloc[first])[copy_of])
    return roc_auc_score(y, model.predict_proba(X.iloc[first])[copy_of, 1])


#else
from sklearn.metrics import get_scorer
scorer = get_scorer("$scoring")$error{  # Negative, so that higher is better.}
#end
#end
inner_folds = $inner
#if parallel
# To use a cluster, run the fits under joblib.parallel_config(backend="dask").
#end
options = {"cv": inner_folds, "scoring": scorer$parallel{, "n_jobs": -1}}
#if our_strategy
# $our_strategy has no identical counterpart in scikit-learn.
# This runs $their_strategy, so its numbers will differ.
#end
#if halving
from sklearn.experimental import enable_halving_search_cv
# Ties in a rung have no identical counterpart: scikit-learn sorts them unstably.
#end
#if one_se_unused
# The one-standard-error rule has no identical counterpart in halving: this takes the best.
#end
searches = {
$searches
}


#if one_se
def inner_score(search: BaseEstimator) -> float:
    return search.cv_results_["mean_test_score"][search.best_index_]


#end
from sklearn.base import clone
def tune(X: pd.DataFrame, y: pd.Series$groups{, groups: pd.Series}) -> tuple[dict, str]:
    """Runs each search on these rows. Also names the learner whose winner scores best in them."""
    tuned = {name: clone(search).fit(X, y$groups{, groups=groups}) for name, search in searches.items()}
#if one_se
    return tuned, max(tuned, key=lambda name: inner_score(tuned[name]))
#else
    return tuned, max(tuned, key=lambda name: tuned[name].best_score_)
#end


def plain_names(parameters: dict) -> dict:
    return {name.removeprefix("model__"): value for name, value in parameters.items()}


def predict(model: BaseEstimator, X: pd.DataFrame) -> pd.DataFrame:
#if classes
    """The prediction for each row, and its probabilities if the model has them."""
    result = pd.DataFrame({"row": X.index, "prediction": model.predict(X)})
#if class_names
    result["prediction"] = result["prediction"].map(class_names)
#end
    if hasattr(model, "predict_proba"):
        probabilities = pd.DataFrame(model.predict_proba(X), columns=model.classes_)
        probabilities = probabilities.reindex(columns=np.unique(y), fill_value=0.0)
        result = result.join(probabilities$class_names{.rename(columns=class_names)}.add_prefix("probability-"))
    return result
#else
    return pd.DataFrame({"row": X.index, "prediction": model.predict(X)})
#end


def show(title: str, rows: object) -> None:
    text = pd.DataFrame(rows, dtype=object).to_string(index=False, na_rep="", max_rows=60)
    print(f"\n{title}\n{text}")
