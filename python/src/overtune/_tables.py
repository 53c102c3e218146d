"""A data frame as the CSV that Overtune reads, and the settings that read it exactly."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd
from pandas.api import types

Data = pd.DataFrame | str | os.PathLike[str]

# A frame has no title, totals or stray spellings, so nothing is left for the reader to guess.
EXACT = {
    "separator": "comma",
    "decimal": "point",
    "header-row": "1",
    "every-row": "true",
    "exact-labels": "true",
}
STARTS_LIKE_A_NUMBER = re.compile(r"\W*\d")


@dataclass(frozen=True)
class Table:
    contents: bytes
    settings: dict[str, str] = field(default_factory=dict)
    categorical: list[str] = field(default_factory=list)
    """Columns of categories that would otherwise be read as numbers or dates."""


def read_table(name: str, data: Data | None) -> Table | None:
    if data is None:
        return None
    if isinstance(data, str | os.PathLike):
        return Table(Path(data).read_bytes())
    if not isinstance(data, pd.DataFrame):
        kind = f"{type(data).__module__.partition('.')[0]}.{type(data).__name__}"
        raise TypeError(f'"{name}" must be a pandas DataFrame or the path of a file, not {kind}.')
    columns = _columns(data)
    cells = pd.DataFrame({at: _cells(column) for at, (_, column) in enumerate(columns)})
    # Python quotes a cell that holds either character of the line end.
    text = cells.to_csv(index=False, header=[name for name, _ in columns], lineterminator="\r\n")
    categorical = [name for name, column in columns if _has_numbered_categories(column)]
    return Table(text.encode(), EXACT, categorical)


def _columns(frame: pd.DataFrame) -> list[tuple[str, pd.Series]]:
    """The index comes first, unless it only numbers the rows or repeats a column."""
    own = [(_name(label), column) for label, column in frame.items()]
    levels = [frame.index.get_level_values(level) for level in range(frame.index.nlevels)]
    index = [
        ("index" if level.name is None else _name(level.name), level.to_series())
        for level in levels
        if (level.name is not None or not types.is_integer_dtype(level))
        and not any(_name(level.name) == name for name, _ in own)
    ]
    return [(name, column.reset_index(drop=True)) for name, column in index + own]


def _name(label: object) -> str:
    return " ".join(map(str, label)).strip() if isinstance(label, tuple) else str(label)


def _cells(column: pd.Series) -> pd.Series:
    if isinstance(column.dtype, pd.CategoricalDtype):
        return column.astype(object)
    if isinstance(column.dtype, pd.PeriodDtype):
        return pd.Series(pd.PeriodIndex(column).to_timestamp())
    if types.is_timedelta64_dtype(column):
        column = column.dt.total_seconds()
    elif types.infer_dtype(column) == "boolean":
        # With exact labels, True and False would be two categories and not one number.
        column = column.astype("boolean").astype("Int8")
    if not types.is_numeric_dtype(column):
        return column
    # As Python's own floats, which print every digit. A row of empty cells would be skipped.
    exact = column.astype("float64") if types.is_float_dtype(column) else column
    return exact.astype(object).where(column.notna(), "NaN")


def _has_numbered_categories(column: pd.Series) -> bool:
    if not isinstance(column.dtype, pd.CategoricalDtype):
        return False
    return any(STARTS_LIKE_A_NUMBER.match(str(label)) for label in column.dtype.categories)
