"""Rewrites tests/fixtures from NumPy and scikit-learn. Name fixtures to rewrite only those.

Each module in cases/ has a build() that returns the fixture of the same name.
"""

import importlib
import json
import math
import sys
from pathlib import Path

import numpy as np

HERE = Path(__file__).parent


def plain(value: object) -> object:
    """The value in JSON's own types, with null for NaN."""
    if isinstance(value, (np.ndarray, np.generic)):
        return plain(value.tolist())
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [plain(item) for item in value]
    return None if isinstance(value, float) and math.isnan(value) else value


def main(names: list[str]) -> None:
    for name in names or sorted(path.stem for path in (HERE / "cases").glob("*.py")):
        fixture = plain(importlib.import_module(f"cases.{name}").build())
        text = json.dumps(fixture, separators=(",", ":"), allow_nan=False)
        (HERE.parent / "fixtures" / f"{name}.json").write_text(text + "\n")
        print(f"{name}.json: {len(text):,} bytes")


if __name__ == "__main__":
    main(sys.argv[1:])
