from sklearn.feature_selection import SelectKBest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

features = ...
keep_features = ...


def attempt(seed: int) -> list[float]:
    X, X_fresh = np.random.default_rng(seed).normal(size=(2, 50, features))
    y = np.arange(50) % 2
    select, model = SelectKBest(k=keep_features), KNeighborsClassifier(1)
    folds = ms.StratifiedKFold(5, shuffle=True, random_state=0)
    wrong = ms.cross_val_score(model, select.fit_transform(X, y), y, cv=folds)
    right = ms.cross_val_score(make_pipeline(select, model), X, y, cv=folds)
    return [wrong.mean(), right.mean(), make_pipeline(select, model).fit(X, y).score(X_fresh, y)]

