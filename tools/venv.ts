// Python, with pinned packages in a virtual environment under .tools.

import { existsSync } from "node:fs";
import { fail, local, output, run } from "./command.ts";

const WINDOWS = process.platform === "win32";
const SYSTEM_PYTHON = WINDOWS ? "python" : "python3";

/** Each environment's folder, by the variable that names a Python to use in its place. */
const FOLDERS = { PYTHON: "python", OLDER_PYTHON: "python-older" };
type Environment = keyof typeof FOLDERS;

function ownPython(environment: Environment): string {
  return local(".tools", FOLDERS[environment], WINDOWS ? "Scripts/python.exe" : "bin/python");
}

/** What must be installed by hand, as instructions. */
export function missingForPython(environments: Environment[]): string[] {
  if (environments.every((name) => process.env[name] || existsSync(ownPython(name)))) return [];
  const check = "import ensurepip, sys; assert sys.version_info >= (3, 11)";
  if (output(SYSTEM_PYTHON, ["-c", check]) !== undefined) return [];
  return [
    "Install Python 3.11 or later, with its venv module: `apt install python3-venv` on Debian " +
      "or Ubuntu, or from https://www.python.org.",
  ];
}

/** A Python with these requirements. Set the environment's variable to use one of your own as it is. */
export function pythonWith(requirements: string, environment: Environment = "PYTHON"): string {
  const given = process.env[environment];
  if (given) return given;
  for (const instruction of missingForPython([environment])) fail(instruction);
  const python = ownPython(environment);
  const folder = local(".tools", FOLDERS[environment]);
  if (!existsSync(python)) run(SYSTEM_PYTHON, ["-m", "venv", folder]);
  const quietly = ["--quiet", "--disable-pip-version-check"];
  run(python, ["-m", "pip", "install", ...quietly, "--requirement", requirements]);
  return python;
}
