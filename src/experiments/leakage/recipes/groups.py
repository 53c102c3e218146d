from sklearn.neighbors import KNeighborsClassifier

blur = ...


def attempt(seed: int) -> list[float]:
    rng = np.random.default_rng(seed)
    subject = np.arange(150) // 5
    X, X_fresh = (rng.normal(size=(30, 10))[subject] + blur * rng.normal(size=(150, 10)) for _ in range(2))
    y, model = subject % 2, KNeighborsClassifier(1)
    wrong = ms.cross_val_score(model, X, y, cv=ms.KFold(5, shuffle=True, random_state=0))
    right = ms.cross_val_score(model, X, y, groups=subject, cv=ms.GroupKFold(5))
    return [wrong.mean(), right.mean(), model.fit(X, y).score(X_fresh, y)]

