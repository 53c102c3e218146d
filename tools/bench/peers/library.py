"""The learners of scikit-learn, or their counterparts in scikit-learn-intelex."""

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
}


@dataclass(frozen=True)
class Library:
    name: str

    def learner(self, name: str, regression: bool = False, **parameters: Any) -> BaseEstimator:
        """Each fit has one thread: a search that gives each core a fit of its own is faster."""
        module, classifier, regressor = LEARNERS[name]
        package = "sklearnex" if self.name == "intelex" else "sklearn"
        model = getattr(import_module(f"{package}.{module}"), regressor if regression else classifier)
        if self.name == "intelex":
            parameters["n_jobs"] = 1
        if name in ("tree", "forest"):
            parameters["random_state"] = 0
        if name == "logistic":
            parameters["max_iter"] = 10_000
        return model(**parameters)
