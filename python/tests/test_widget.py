import asyncio
import json

import pandas as pd
import pytest

import overtune
from hatch_build import build_scripts
from overtune import _widget

RESULT = {
    "tables": {"summary": [{"nested": 0.75, "true": None}]},
    "stats": [],
    "takeaway": "Größe",
    "notes": [],
    "python": "",
    "settings": {"rows": "90"},
}


@pytest.fixture(autouse=True)
def scripts(tmp_path, monkeypatch):
    (tmp_path / "overtune.js").write_text("// the large script")
    (tmp_path / "notebook.js").write_text("export default {}")
    monkeypatch.setattr(_widget, "STATIC", tmp_path)


def report(widget, number=0, **fields):
    """Sends it a byte at a time, as the browser sends a large one in parts."""
    text = json.dumps({"number": number, **fields}, ensure_ascii=False).encode()
    for at in range(len(text)):
        place = {"first": at == 0, "last": at + 1 == len(text)}
        widget._handle_custom_msg(place, [memoryview(text[at : at + 1])])


def test_the_result_follows_the_browser():
    widget = overtune.show("nested-cv")
    with pytest.raises(overtune.NoResultYet, match="on the screen"):
        _ = widget.tables
    report(widget, state="done", result=RESULT)
    assert widget.tables["summary"].to_dict("records") == RESULT["tables"]["summary"]
    assert widget.result.takeaway == "Größe"
    report(widget, state="held", result=None)
    with pytest.raises(overtune.NoResultYet, match="press Run"):
        _ = widget.tables
    report(widget, state="error", message="No such column.")
    with pytest.raises(overtune.OvertuneError, match="No such column"):
        _ = widget.tables


def test_an_update_keeps_the_readers_changes_and_drops_the_old_result():
    widget = overtune.show("nested-cv", rows=100, seed=1)
    report(widget, state="done", result=RESULT, settings={"rows": "90", "seed": "1"})
    widget.update(outer_folds=3, seed=None)
    assert widget._request["settings"] == {"rows": "90", "outer-folds": "3"}
    report(widget, number=0, state="done", result=RESULT)
    assert widget.state == "waiting"


def test_a_frames_categories_join_those_that_are_given():
    frame = pd.DataFrame({"a": pd.Categorical([1, 2]), "b": [1, 2]})
    for given in ["b", ["b"]]:
        settings = overtune.show("workbench", data=frame, categorical=given)._request["settings"]
        assert json.loads(settings["categorical"]) == ["b", "a"]


def test_widgets_share_one_script_until_it_is_closed():
    first, second = overtune.show("cost"), overtune.show("cost")
    assert first._script is second._script
    assert "the large script" not in json.dumps(first.get_state())
    first._script.close()
    assert overtune.show("cost")._script.comm is not None


def test_run_gives_up_with_no_browser():
    with pytest.raises(overtune.NoResultYet, match="ipykernel"):
        asyncio.run(overtune.run("cost", timeout=0.01))


def test_the_build_says_what_is_missing(tmp_path, monkeypatch):
    with pytest.raises(SystemExit, match="whole repository"):
        build_scripts(tmp_path / "python")
    (tmp_path / "tools").mkdir()
    (tmp_path / "tools" / "notebook.ts").touch()
    monkeypatch.setenv("PATH", "")
    with pytest.raises(SystemExit, match="needs Node"):
        build_scripts(tmp_path / "python")
