from sklearn.metrics import root_mean_squared_error
from sklearn.neighbors import KNeighborsRegressor


def attempt(seed: int) -> list[float]:
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(250, 5)).cumsum(axis=0), rng.normal(size=250).cumsum()
    model = KNeighborsRegressor(3)
    wrong, right = (
        -ms.cross_val_score(model, X[:200], y[:200], cv=folds, scoring="neg_root_mean_squared_error")
        for folds in (ms.KFold(5, shuffle=True, random_state=0), ms.TimeSeriesSplit(5))
    )
    forecast = model.fit(X[:200], y[:200]).predict(X[200:233])
    return [wrong.mean(), right.mean(), root_mean_squared_error(y[200:233], forecast)]

