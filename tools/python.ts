// The two jobs that need real Python: running the exported scripts, and rewriting the fixtures.

import { run } from "./command.ts";
import { setUpToolchain } from "./toolchain.ts";
import { pythonWith } from "./venv.ts";

const [job, ...names] = process.argv.slice(2);
const python = pythonWith("tests/oracle/requirements.txt");

if (job === "fixtures") {
  run(python, ["tests/oracle/regenerate.py", ...names]);
} else {
  setUpToolchain();
  run("cargo", ["test", "in_real_python", "--", "--ignored", "--nocapture"], { PYTHON: python });
}
