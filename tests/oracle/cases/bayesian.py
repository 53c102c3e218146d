"""The grid and random rows of the `bayesian` race, from the script that the experiment exports."""

from cases.experiments import tables

# Each case's settings, and the values per axis of the largest grid within its budget.
CASES = [
    ({"objective": "hills", "noise": 0.01, "trials": 25, "dimensions": 2, "repetitions": 6, "seed": 0}, 5),
    ({"objective": "jagged", "noise": 0.03, "trials": 12, "dimensions": 3, "repetitions": 4, "seed": 7}, 2),
    ({"objective": "svc", "noise": 0.01, "trials": 10, "dimensions": 2, "repetitions": 3, "seed": 2}, 3),
]


def case(settings: dict[str, object], grid_values: int) -> dict[str, object]:
    no_walk = {"tried": [], "amplitude": None, "length-scale": None, "alpha": None}
    summary = tables("bayesian", settings, no_walk | {"grid-values": grid_values})["summary"]
    return {"settings": settings, "summary": summary}


def build() -> list[dict[str, object]]:
    return [case(*own) for own in CASES]
