// Rewrites tests/fixtures from NumPy and scikit-learn. Arguments choose among them.

import { run } from "./command.ts";
import { pythonWith } from "./venv.ts";

const python = pythonWith("tests/oracle/requirements.txt");
run(python, ["tests/oracle/regenerate.py", ...process.argv.slice(2)]);
