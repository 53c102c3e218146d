// Installs the npm packages if any is missing. Plain JavaScript, because tsx is one of them.

import { execSync } from "node:child_process";

try {
  execSync("npm ls --include=dev", { stdio: "ignore" });
} catch {
  execSync("npm ci --include=dev --ignore-scripts", { stdio: "inherit" });
}
