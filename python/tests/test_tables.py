import csv
import io

import numpy as np
import pandas as pd
import pytest

from overtune._tables import read_table


def cells(frame):
    text = read_table("data", frame).contents.decode()
    return list(csv.reader(io.StringIO(text, newline="")))


@pytest.mark.parametrize("dtype", ["float64", "float32", "Float64", "Float32"])
def test_floats_keep_every_digit(dtype):
    random = np.random.default_rng(0)
    values = random.normal(size=300) * 10.0 ** random.integers(-30, 30, 300)
    column = pd.Series(values).astype(dtype)
    assert [float(row[0]) for row in cells(column.to_frame())[1:]] == list(map(float, column))


def test_each_type_and_its_missing_value():
    frame = pd.DataFrame(
        {
            "count": pd.array([2**60 + 1, None], dtype="Int64"),
            "flag": [True, None],
            "text": ['NA, "x"\r', None],
            "when": pd.to_datetime(["2024-02-01 10:30:00.25+01:00", None]),
            "month": pd.PeriodIndex(["2024-02", None], freq="M"),
            "wait": pd.to_timedelta(["90s", None]),
            "grade": pd.Categorical([3, None]),
        }
    )
    _, values, missing = cells(frame)
    assert values[:3] == [str(2**60 + 1), "1", 'NA, "x"\r']
    assert pd.Timestamp(values[3]) == frame["when"][0]
    assert values[4:] == ["2024-02-01", "90.0", "3"]
    assert missing == ["NaN", "NaN", "", "", "", "NaN", ""]


def test_only_categories_that_look_like_numbers_are_declared():
    columns = {"grade": [1, 2], "size": ["2", "3+"], "patient_id": ["P1", "P2"]}
    frame = pd.DataFrame(columns).astype("category").assign(age=[30, 40])
    assert read_table("data", frame).categorical == ["grade", "size"]


def test_an_index_travels_if_it_means_something():
    frame = pd.DataFrame({"site": ["a", "a"], "visit": [7, 8], "y": [0, 1]}, index=[5, 5])
    expected = [["site", "visit", "y"], ["a", "7", "0"], ["a", "8", "1"]]
    assert cells(frame) == expected
    assert cells(frame.set_index(["site", "visit"])) == expected
    assert cells(frame.set_index("visit", drop=False)) == expected
    dated = frame.set_axis(pd.date_range("2024-01-31", periods=2))
    assert [row[0] for row in cells(dated)] == ["index", "2024-01-31", "2024-02-01"]


def test_names_that_repeat_or_are_not_text():
    assert cells(pd.DataFrame([[1, 2, 3]], columns=[0, "a", "a"]))[0] == ["0", "a", "a"]
    levels = pd.MultiIndex.from_tuples([("mass", "mean"), ("y", "")])
    assert cells(pd.DataFrame([[1, 2]], columns=levels))[0] == ["mass mean", "y"]


def test_a_file_is_sent_as_it_is(tmp_path):
    path = tmp_path / "table.csv"
    path.write_bytes(b"a;b\n1,5;\xe9\n")
    table = read_table("data", path)
    assert (table.contents, table.settings) == (path.read_bytes(), {})


def test_another_type_is_refused():
    with pytest.raises(TypeError, match=r'"new_rows" must be a pandas DataFrame.*numpy\.ndarray'):
        read_table("new_rows", np.eye(2))
