"""Python's values as the text of Overtune's settings."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np


def spell(settings: Mapping[str, object]) -> dict[str, str | None]:
    """Names get hyphens for underscores. None stays, and means the default."""
    return {name.replace("_", "-"): _text(name, value) for name, value in settings.items()}


def _text(name: str, value: object) -> str | None:
    try:
        plain = _plain(value)
        if plain is None or isinstance(plain, str):
            return plain
        # Written here because JavaScript would turn 1.0 into 1, which is another `max_features`.
        return json.dumps(plain, allow_nan=False, ensure_ascii=False)
    except TypeError as error:
        raise TypeError(f'"{name}" cannot hold {error}.') from None
    except ValueError:
        raise ValueError(f'"{name}" cannot hold NaN or an infinity.') from None


def _plain(value: Any) -> object:  # noqa: ANN401
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, Iterable):
        return [_plain(item) for item in value]
    # A frozen distribution of scipy.stats.
    match getattr(getattr(value, "dist", None), "name", None):
        case "uniform" | "loguniform" as name:
            return {name: _plain(value.support())}
        case "randint":
            low, high = value.support()
            return {"randint": [int(low), int(high) + 1]}
        case None:
            raise TypeError(f"a value of type {type(value).__name__}")
        case name:
            raise TypeError(f"the distribution {name}, but only uniform, loguniform or randint")
