"""What the browser sends back."""

from dataclasses import dataclass
from typing import Any

import pandas as pd


class OvertuneError(Exception):
    """The browser refused the settings or the table, or could not finish."""


class NoResultYet(OvertuneError):
    """The browser has not finished."""


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """A finished run."""

    tables: dict[str, pd.DataFrame]
    """Each table by name, at full precision."""
    stats: pd.DataFrame
    """The headline numbers as they are shown."""
    takeaway: str
    """The sentence that is computed from the results."""
    notes: pd.DataFrame
    """Findings: `text`, and whether each is a `warning`."""
    python: str
    """A scikit-learn script that prints the same numbers."""
    report: str | None
    """From the workbench alone: one HTML file to hand in."""
    settings: dict[str, str]
    """Every setting as text, with defaults and the reader's changes."""

    def __repr__(self) -> str:
        return f"{self.takeaway}\nTables: {', '.join(self.tables)}"


def read_result(sent: dict[str, Any]) -> Result:
    return Result(
        tables={name: pd.DataFrame(rows) for name, rows in sent["tables"].items()},
        stats=pd.DataFrame(sent["stats"]).reindex(columns=["label", "value", "detail"]),
        takeaway=sent["takeaway"],
        notes=pd.DataFrame(sent["notes"]).reindex(columns=["text", "warning"]),
        python=sent["python"],
        report=sent.get("report"),
        settings=sent["settings"],
    )
