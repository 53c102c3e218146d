from pathlib import Path

import anywidget
import traitlets


class Overtune(anywidget.AnyWidget):
    _esm = Path("overtune-anywidget.mjs").read_text(encoding="utf-8")
    experiment = traitlets.Unicode().tag(sync=True)
    settings = traitlets.Dict().tag(sync=True)
    hide = traitlets.Unicode().tag(sync=True)


widget = Overtune(experiment="optimism", settings={"candidates": 1000})
widget
