"""The learners of scikit-learn, or their counterparts in scikit-learn-intelex and LightGBM."""

from dataclasses import dataclass
from importlib import import_module
from typing import Any

from sklearn.base import BaseEstimator

# The module, the classifier and the regressor.
LEARNERS = {
    "svc": ("svm", "SVC", None),
    "logistic": ("linear_model", "LogisticRegression", None),
    "ridge": ("linear_model", "RidgeClassifier", "Ridge"),
    "knn": ("neighbors", "KNeighborsClassifier", "KNeighborsRegressor"),
    "tree": ("tree", "DecisionTreeClassifier", "DecisionTreeRegressor"),
    "forest": ("ensemble", "RandomForestClassifier", "RandomForestRegressor"),
    "boosting": ("ensemble", "HistGradientBoostingClassifier", "HistGradientBoostingRegressor"),
}
# They sort in the same order as scikit-learn's names, so a random search draws the same candidates.
LIGHTGBM_NAMES = {"learning_rate": "learning_rate", "max_iter": "n_estimators", "max_leaf_nodes": "num_leaves"}


@dataclass(frozen=True)
class Library:
    name: str

    def learner(self, name: str, regression: bool = False, **parameters: Any) -> BaseEstimator:
        """Each fit has one thread: a search that gives each core a fit of its own is faster."""
        if self.name == "LightGBM":
            lightgbm = import_module("lightgbm")
            model = lightgbm.LGBMRegressor if regression else lightgbm.LGBMClassifier
            return model(n_jobs=1, verbose=-1, **parameters)
        module, classifier, regressor = LEARNERS[name]
        package = "sklearnex" if self.name == "intelex" else "sklearn"
        model = getattr(import_module(f"{package}.{module}"), regressor if regression else classifier)
        if self.name == "intelex":
            parameters["n_jobs"] = 1
        if name in ("tree", "forest"):
            parameters["random_state"] = 0
        if name == "logistic":
            parameters["max_iter"] = 10_000
        if name == "boosting":
            parameters.update(early_stopping=False, random_state=0)
        return model(**parameters)

    def parameter(self, name: str) -> str:
        """Its name for one of scikit-learn's parameters."""
        return LIGHTGBM_NAMES[name] if self.name == "LightGBM" else name
