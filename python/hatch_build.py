"""Builds the JavaScript that the package carries. An sdist already holds it."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

USE_A_WHEEL = "A wheel of Overtune needs nothing built: each release has one attached."


def build_scripts(package: Path) -> None:
    checkout = package.parent
    if not (checkout / "tools" / "notebook.ts").exists():
        if (package / "src" / "overtune" / "static" / "overtune.js").exists():
            return
        raise SystemExit(
            "Overtune's script is built from the whole repository, and this is only its python "
            f"folder. Install from a checkout or a git URL. {USE_A_WHEEL}"
        )
    npm = shutil.which("npm")
    if npm is None:
        raise SystemExit(
            "Building Overtune needs Node 20.19 or later (https://nodejs.org), a C compiler, and "
            f"rustup or micromamba. npm is not on PATH. {USE_A_WHEEL}"
        )
    if subprocess.run([npm, "run", "build:notebook"], cwd=checkout).returncode != 0:
        raise SystemExit(f"Overtune's script was not built, for the reason above. {USE_A_WHEEL}")


class ScriptsHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        build_scripts(Path(self.root))
