import json

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from overtune._settings import spell


def test_names_and_plain_values():
    given = {"outer_folds": np.int64(3), "pinned": np.True_, "target": "a_b", "seed": None}
    assert spell(given) == {"outer-folds": "3", "pinned": "true", "target": "a_b", "seed": None}


def test_collections_become_lists():
    for rows in [
        [60, 120],
        (60, 120),
        range(60, 121, 60),
        np.array([60, 120]),
        pd.Index([60, 120]),
    ]:
        assert spell({"rows": rows}) == {"rows": "[60, 120]"}


def test_a_space_keeps_its_names_digits_and_types():
    space = {"max_features": [1, 1.0, None, "sqrt"], "C": np.logspace(-2, 1, 7)}
    text = spell({"space": space})["space"]
    assert '"max_features": [1, 1.0, null, "sqrt"]' in text
    assert json.loads(text)["C"] == list(space["C"])


def test_scipy_distributions_become_ranges():
    space = {"a": stats.uniform(1, 3), "b": stats.loguniform(0.1, 10), "c": stats.randint(2, 9)}
    assert json.loads(spell({"space": space})["space"]) == {
        "a": {"uniform": [1, 4]},
        "b": {"loguniform": [0.1, 10]},
        "c": {"randint": [2, 9]},
    }


@pytest.mark.parametrize(
    ("value", "cause"), [(object(), "type object"), ([np.nan], "NaN"), (stats.norm(), "norm")]
)
def test_what_cannot_be_sent_names_its_setting(value, cause):
    with pytest.raises((TypeError, ValueError), match=f'"space" cannot hold .*{cause}'):
        spell({"space": {"C": value}})
