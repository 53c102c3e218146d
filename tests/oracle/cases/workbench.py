"""Nested searches on real tables, written without reference to the workbench's own export."""

import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import stats
from sklearn import model_selection as ms
from sklearn.base import clone
from sklearn.compose import ColumnTransformer
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.feature_selection import SelectKBest, f_classif, f_regression
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, Ridge, RidgeClassifier
from sklearn.metrics import f1_score, get_scorer, make_scorer
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

TABLES = Path(__file__).parents[3] / "crates/ml/src/data/bundled"
SPACES = {
    "svc": {"C": [0.1, 10], "gamma": [0.01, 0.3]},
    "logistic": {"C": [0.001, 0.1, 10]},
    "ridge": {"alpha": [0.1, 30, 1000]},
    "knn": {"n_neighbors": [3, 15], "weights": ["uniform", "distance"]},
    "tree": {"max_depth": [2, None], "min_samples_leaf": [1, 10]},
    "forest": {"max_features": [0.5, "sqrt"], "n_estimators": [8]},
}
SEX = {"sample": "penguins", "target": "sex"}
MASS = {"sample": "penguins", "target": "body_mass_g", "metric": "rmse"}
DIABETES = {"sample": "diabetes", "target": "progression", "metric": "r2"}
WINE = {"sample": "wine", "target": "cultivar"}
EVERY_LEARNER = [
    {"sample": "penguins", "target": "species", "metric": "accuracy"},
    {**SEX, "metric": "roc-auc", "seed": 3},
    {**WINE, "metric": "f1", "keep-features": 4},
    MASS,
    {**DIABETES, "groups": "age"},
]
OTHERS = [
    {**SEX, "learner": "svc", "metric": "f1", "positive": "female", "estimate": "holdout"},
    {**SEX, "learner": "tree", "metric": "balanced-accuracy", "splitter": "plain", "scale": False},
    {**DIABETES, "learner": "ridge", "splitter": "time", "ignore": ["s1", "bp"], "keep-features": 3},
    {**DIABETES, "learner": "knn", "groups": "age", "estimate": "holdout"},
    {**WINE, "learner": "svc", "metric": "accuracy", "strategy": "random", "trials": 6, "seed": 7,
     "space": {"C": {"loguniform": [0.01, 100]}, "gamma": {"uniform": [0.01, 1]}}},
]


def estimator(name: str, regression: bool, seed: int) -> object:
    trees = {"random_state": seed}
    return {
        "svc": [SVC()],
        "logistic": [LogisticRegression(max_iter=1000)],
        "ridge": [RidgeClassifier(), Ridge()],
        "knn": [KNeighborsClassifier(), KNeighborsRegressor()],
        "tree": [DecisionTreeClassifier(**trees), DecisionTreeRegressor(**trees)],
        "forest": [RandomForestClassifier(**trees), RandomForestRegressor(**trees)],
    }[name][regression]


def folds(kind: str, count: int, seed: int) -> object:
    return {
        "stratified": ms.StratifiedKFold(count, shuffle=True, random_state=seed),
        "plain": ms.KFold(count, shuffle=True, random_state=seed),
        "group": ms.GroupKFold(count),
        "time": ms.TimeSeriesSplit(count),
    }[kind]


def axis(values: list | dict) -> object:
    if isinstance(values, list):
        return values
    ((kind, (low, high)),) = values.items()
    return stats.loguniform(low, high) if kind == "loguniform" else stats.uniform(low, high - low)


def case(settings: dict) -> dict[str, object]:
    settings = {"folds": 3, "outer-folds": 4, "space": SPACES[settings["learner"]], **settings}
    seed, metric = settings.get("seed", 0), settings["metric"]
    regression, sign = metric in ("rmse", "r2"), -1 if metric == "rmse" else 1
    x = pd.read_csv(TABLES / f"{settings['sample']}.csv").dropna(subset=settings["target"])
    x = x.drop(columns=settings.get("ignore", []))
    y = x.pop(settings["target"]).to_numpy()
    groups = x.pop(settings["groups"]).to_numpy() if "groups" in settings else None
    numeric = list(x.select_dtypes("number"))
    one_hot = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    select = SelectKBest(f_regression if regression else f_classif, k=settings.get("keep-features", "all"))
    pipeline = Pipeline([
        ("columns", ColumnTransformer([("numbers", SimpleImputer(), numeric)], remainder=one_hot)),
        ("scale", StandardScaler() if settings.get("scale", True) else "passthrough"),
        ("select", select),
        ("m", estimator(settings["learner"], regression, seed)),
    ])
    names = {"rmse": "neg_root_mean_squared_error", "f1": "f1_macro"}
    scorer = get_scorer(names.get(metric, metric.replace("-", "_")))
    if "positive" in settings:
        scorer = make_scorer(f1_score, pos_label=settings["positive"])
    kind = settings.get("splitter", "group" if "groups" in settings else "plain" if regression else "stratified")
    space = {f"m__{name}": axis(values) for name, values in settings["space"].items()}
    shared = {"scoring": scorer, "cv": folds(kind, 3, seed)}
    search = ms.GridSearchCV(pipeline, space, **shared)
    if "trials" in settings:
        search = ms.RandomizedSearchCV(pipeline, space, n_iter=settings["trials"], random_state=seed, **shared)

    if "estimate" not in settings:
        splits = folds(kind, 4, seed + 1).split(x, y, groups)
    elif groups is None:
        splits = [ms.train_test_split(np.arange(len(y)), stratify=y, random_state=seed + 1)]
    else:
        splits = ms.GroupShuffleSplit(1, test_size=0.25, random_state=seed + 1).split(x, y, groups)
    outer, baseline = [], []
    for train, test in splits:
        fitted = clone(search).fit(x.iloc[train], y[train], groups=None if groups is None else groups[train])
        outer.append(sign * scorer(fitted, x.iloc[test], y[test]))
        dummy = (DummyRegressor() if regression else DummyClassifier()).fit(x.iloc[train], y[train])
        baseline.append(sign * scorer(dummy, x.iloc[test], y[test]))
    search.fit(x, y, groups=groups)
    means = sign * search.cv_results_["mean_test_score"]
    return {"settings": settings, "means": means, "selected": sign * search.best_score_, "outer": outer,
            "baseline": np.mean(baseline), "fits": (len(outer) + 1) * (3 * len(means) + 1)}


def build() -> list[dict[str, object]]:
    def suits(learner: str, settings: dict) -> bool:
        return learner not in ("svc", "logistic") or settings["metric"] not in ("rmse", "r2")

    crossed = [{**own, "learner": name} for own in EVERY_LEARNER for name in SPACES if suits(name, own)]
    with warnings.catch_warnings(action="ignore"):
        return [case(settings) for settings in crossed + OTHERS]
