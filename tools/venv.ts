import { existsSync } from "node:fs";
import { local, run } from "./command.ts";

/**
 * A Python with these pinned requirements, in a virtual environment under .tools. Set PYTHON to
 * use one of your own as it is.
 */
export function pythonWith(requirements: string): string {
  if (process.env.PYTHON) return process.env.PYTHON;
  const windows = process.platform === "win32";
  const folder = local(".tools", "python");
  const python = local(".tools", "python", windows ? "Scripts/python.exe" : "bin/python");
  if (!existsSync(python)) run(windows ? "python" : "python3", ["-m", "venv", folder]);
  run(python, ["-m", "pip", "install", "--quiet", "--requirement", requirements]);
  return python;
}
