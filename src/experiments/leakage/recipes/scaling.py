from sklearn.impute import SimpleImputer
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

missing = ...


def draw(rng: np.random.Generator, rows: int) -> tuple[np.ndarray, np.ndarray]:
    X, y = rng.normal(size=(rows, 10)), np.arange(rows) % 2
    X[:, :3] += 0.8 * y[:, None]
    return np.where(rng.random(X.shape) < missing, np.nan, X * np.geomspace(0.01, 100, 10)), y


def attempt(seed: int) -> list[float]:
    rng = np.random.default_rng(seed)
    (X, y), fresh = draw(rng, 60), draw(rng, 600)
    prepare, model = make_pipeline(SimpleImputer(), StandardScaler()), KNeighborsClassifier(5)
    folds = ms.StratifiedKFold(5, shuffle=True, random_state=0)
    wrong = ms.cross_val_score(model, prepare.fit_transform(X), y, cv=folds)
    right = ms.cross_val_score(make_pipeline(prepare, model), X, y, cv=folds)
    return [wrong.mean(), right.mean(), make_pipeline(prepare, model).fit(X, y).score(*fresh)]

