import warnings
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score


def attempt(seed: int) -> list[float]:
    # A fold with no rare row is the mistake that is shown here, so its warning is expected.
    warnings.filterwarnings("ignore", "y_pred contains classes not in y_true|A single label")
    rng = np.random.default_rng(seed)
    y, y_fresh = ((np.arange(rows) < rows // 20).astype(int) for rows in (100, 2000))
    X, X_fresh = (rng.normal(size=(len(labels), 2)) + 1.5 * labels[:, None] for labels in (y, y_fresh))
    model = LogisticRegression()
    wrong, right = (
        ms.cross_val_score(model, X, y, cv=folds(5, shuffle=True, random_state=seed), scoring="balanced_accuracy")
        for folds in (ms.KFold, ms.StratifiedKFold)
    )
    return [wrong.mean(), right.mean(), balanced_accuracy_score(y_fresh, model.fit(X, y).predict(X_fresh))]

