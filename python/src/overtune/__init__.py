"""Overtune's experiments in a notebook. The browser computes every number."""

from ._result import NoResultYet, OvertuneError, Result
from ._widget import Widget, run, show

__all__ = ["NoResultYet", "OvertuneError", "Result", "Widget", "run", "show"]
