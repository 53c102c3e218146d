"""Runs a script and prints, as JSON, those of the named tables that it defines."""

import contextlib
import json
import runpy
import sys

from regenerate import plain

if __name__ == "__main__":
    script, *names = sys.argv[1:]
    with contextlib.redirect_stdout(sys.stderr):
        variables = runpy.run_path(script, run_name="__main__")
    print(json.dumps({name: plain(variables[name]) for name in names if isinstance(variables.get(name), list)}))
