"""The widget's side in Python. www/notebook.ts is its side in the browser."""

import asyncio
import json
from concurrent.futures import Future
from pathlib import Path
from typing import Any, ClassVar

import anywidget
import pandas as pd
import traitlets

from ._result import NoResultYet, OvertuneError, Result, read_result
from ._settings import spell
from ._tables import Data, Table, read_table

STATIC = Path(__file__).parent / "static"

WHY_NO_RESULT = {
    "waiting": "The browser has not started this widget. It starts once it is on the screen, "
    "after the cell that shows it has ended.",
    "running": "The widget is still computing.",
    "held": "The widget is waiting for you to press Run.",
    "stopped": "The widget was stopped. Press Resume.",
}


class _Script(anywidget.AnyWidget):
    """overtune.js. Every widget refers to one of these, so a kernel sends it once."""

    _esm = traitlets.Unicode().tag(sync=True)
    _shared: ClassVar["_Script | None"] = None

    @classmethod
    def shared(cls) -> "_Script":
        if cls._shared is None or cls._shared.comm is None:
            script = (STATIC / "overtune.js").read_text(encoding="utf-8")
            cls._shared = cls(_esm=f"{script}\nexport default {{}};")
        return cls._shared


class Widget(anywidget.AnyWidget):
    """One experiment in a notebook. `show` makes it."""

    _esm = traitlets.Unicode().tag(sync=True)
    _script = anywidget.WidgetTrait().tag(sync=True)
    _request = traitlets.Dict().tag(sync=True)
    _data = traitlets.Bytes(None, allow_none=True).tag(sync=True)
    _new_rows = traitlets.Bytes(None, allow_none=True).tag(sync=True)

    def __init__(
        self,
        experiment: str,
        data: Data | None,
        new_rows: Data | None,
        settings: dict[str, object],
        *,
        shown: bool = True,
    ) -> None:
        table, new = read_table("data", data), read_table("new_rows", new_rows)
        self._report: dict[str, Any] = {"state": "waiting"}
        self._result: Result | None = None
        self._received = b""
        # Some hosts deliver the browser's messages on another thread.
        self._ended: Future[None] = Future()
        request = {
            "experiment": experiment.replace("_", "-"),
            "settings": _for_table(table, spell(settings)),
            "shown": shown,
            "number": 0,
        }
        super().__init__(
            _esm=(STATIC / "notebook.js").read_text(encoding="utf-8"),
            _script=_Script.shared(),
            _request=request,
            _data=table and table.contents,
            _new_rows=new and new.contents,
        )
        self.on_msg(self._receive)

    @property
    def state(self) -> str:
        """waiting, running, held (until Run is pressed), stopped, done or error."""
        return self._report["state"]

    @property
    def result(self) -> Result:
        """The result of what the widget shows now, with the reader's changes."""
        if self.state == "error":
            raise OvertuneError(self._report["message"])
        if self._result is None:
            raise NoResultYet(
                f"{WHY_NO_RESULT[self.state]} Run this cell again when the widget has finished, "
                "or use `await overtune.run(...)`, which waits for its result."
            )
        return self._result

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        """Short for `result.tables`."""
        return self.result.tables

    @property
    def csv(self) -> bytes | None:
        """The table as it was sent, which is the file that `result.python` reads."""
        return self._data

    def update(self, **settings: object) -> None:
        """Changes these settings, and keeps the others as the reader has them. None unsets one."""
        present = self._report.get("settings", self._request["settings"])
        merged = _for_table(None, {**present, **spell(settings)})
        self._report, self._result = {"state": "waiting"}, None
        self._request = {**self._request, "settings": merged, "number": self._request["number"] + 1}

    def _receive(self, _: object, content: dict[str, Any], buffers: list[memoryview]) -> None:
        self._received = (b"" if content["first"] else self._received) + bytes(buffers[0])
        if not content["last"]:
            return
        report, self._received = json.loads(self._received), b""
        # A report may cross an update on its way.
        if report["number"] != self._request["number"]:
            return
        sent = report.pop("result", None)
        self._result, self._report = sent and read_result(sent), report
        if self.state in ("done", "error") and not self._ended.done():
            self._ended.set_result(None)

    def __repr__(self) -> str:
        return f"<Overtune widget: {self._request['experiment']}>"


def _for_table(table: Table | None, settings: dict[str, str | None]) -> dict[str, str]:
    """The settings that are given, over those that the table needs."""
    given = {name: text for name, text in settings.items() if text is not None}
    if table and table.categorical:
        listed = given.get("categorical", "[]")
        names = json.loads(listed) if listed.startswith("[") else listed.split(",")
        given["categorical"] = json.dumps([*names, *table.categorical], ensure_ascii=False)
    return {**table.settings, **given} if table else given


def show(
    experiment: str, *, data: Data | None = None, new_rows: Data | None = None, **settings: object
) -> Widget:
    """A widget, which appears when it is the last value of a cell or is passed to `display`.

    `data` is the table and `new_rows` has rows to predict, each a data frame or a file's path.
    The other arguments are the experiment's settings and the element's attributes, with
    underscores for hyphens: `show("nested-cv", outer_folds=3, scene="errors", pinned=True)`.
    """
    return Widget(experiment, data, new_rows, settings)


async def run(
    experiment: str,
    *,
    data: Data | None = None,
    new_rows: Data | None = None,
    timeout: float = 300,
    **settings: object,
) -> Result:
    """Has the browser compute a result with no widget, and waits up to `timeout` seconds for it.

    Call it with `await`. The kernel must hear the browser meanwhile, as ipykernel 7.4 does.
    """
    widget = Widget(experiment, data, new_rows, settings, shown=False)
    try:
        await asyncio.wait_for(asyncio.wrap_future(widget._ended), timeout)
        return widget.result
    except asyncio.TimeoutError:
        raise NoResultYet(
            f'The browser sent no result in {timeout:g} seconds. For a long run, raise "timeout". '
            "overtune.run needs ipykernel 7.4 or later, and the notebook open in a browser."
        ) from None
    finally:
        widget.close()
