// Python, with pinned packages in a virtual environment under .tools.

import { existsSync } from "node:fs";
import { fail, local, output, run } from "./command.ts";

const WINDOWS = process.platform === "win32";
const SYSTEM_PYTHON = WINDOWS ? "python" : "python3";
const FOLDER = local(".tools", "python");
const OWN_PYTHON = local(".tools", "python", WINDOWS ? "Scripts/python.exe" : "bin/python");

/** What must be installed by hand, as instructions. */
export function missingForPython(): string[] {
  if (process.env.PYTHON || existsSync(OWN_PYTHON)) return [];
  const check = "import ensurepip, sys; assert sys.version_info >= (3, 11)";
  if (output(SYSTEM_PYTHON, ["-c", check]) !== undefined) return [];
  return [
    "Install Python 3.11 or later, with its venv module: `apt install python3-venv` on Debian " +
      "or Ubuntu, or from https://www.python.org.",
  ];
}

/** A Python with these requirements. Set PYTHON to use one of your own as it is. */
export function pythonWith(requirements: string): string {
  if (process.env.PYTHON) return process.env.PYTHON;
  for (const instruction of missingForPython()) fail(instruction);
  if (!existsSync(OWN_PYTHON)) run(SYSTEM_PYTHON, ["-m", "venv", FOLDER]);
  const quietly = ["--quiet", "--disable-pip-version-check"];
  run(OWN_PYTHON, ["-m", "pip", "install", ...quietly, "--requirement", requirements]);
  return OWN_PYTHON;
}
