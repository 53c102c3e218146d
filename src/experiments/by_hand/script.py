"""Your attempts and the simulated rivals. Test scores are computed only for a game that is locked in."""

import numpy as np
from sklearn.neighbors import KNeighborsClassifier

first_game = ...  # k, then a letter for each measurement that is on
validation_rows = ...
locked = ...
second_game = ...
second_validation_rows = ...
second_locked = ...
rivals = ...
changes = ...
seed = ...

LETTERS = "abcdefghijkl"
Patients = dict[str, tuple[np.ndarray, np.ndarray]]


def draw(validation_size: int) -> Patients:
    """Only three of the twelve measurements differ between the classes."""
    rng = np.random.default_rng(seed)
    order, sets = rng.permutation(12), {}
    for name, n in [("train", 60), ("test", 2000), ("validation", validation_size)]:
        y, X = np.arange(n) % 2, rng.normal(size=(n, 12))
        X[:, :3] += np.outer(y - 0.5, [0.8, 0.6, 0.4])
        sets[name] = X[:, order], y
    return sets


def score(patients: Patients, name: str, k: int, on: set[int]) -> float:
    (X, y), (X_new, y_new), columns = patients["train"], patients[name], sorted(on)
    return KNeighborsClassifier(k).fit(X[:, columns], y).score(X_new[:, columns], y_new)


def scores(patients: Patients, k: int, on: set[int], is_locked: bool) -> dict[str, float]:
    names = ["validation", "test"] if is_locked else ["validation"]
    return {name: score(patients, name, k, on) for name in names}


def replay(patients: Patients, game: list[str], is_locked: bool) -> list[dict[str, float]]:
    table = []
    for attempt, word in enumerate(game):
        k, on = int(word.rstrip(LETTERS)), {at for at, letter in enumerate(LETTERS) if letter in word}
        table.append({"attempt": attempt, "k": k, **scores(patients, k, on, is_locked)})
    return table


patients = draw(validation_rows)
attempts = replay(patients, first_game, locked)
second = replay(draw(second_validation_rows), second_game, second_locked)

# Each rival makes random changes, and keeps those that score no worse on the validation set.
leaderboard = []
for rival in range(1, rivals + 1):
    rng = np.random.default_rng([seed, rival])
    k, on = 5, set(range(12))
    best = score(patients, "validation", k, on)
    for _ in range(changes):
        switch = int(rng.integers(15))  # one change in five is to k
        if switch < 12:
            attempt = k, on ^ {switch} or on
        else:
            attempt = [1, 3, 5, 7, 9, 15][rng.integers(6)], on
        if (validation := score(patients, "validation", *attempt)) >= best:
            best, (k, on) = validation, attempt
    leaderboard.append({"rival": rival, **scores(patients, k, on, locked)})

print(*attempts, *second, *leaderboard, sep="\n")
