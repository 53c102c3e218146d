// Runs every check, the quickest first. Arguments choose among them: `npm test -- lint rust`.

import { readdirSync } from "node:fs";
import { setUpBrowsers } from "./browser.ts";
import { fail, local, run } from "./command.ts";
import { missingForBuild, setUpToolchain } from "./toolchain.ts";
import { missingForPython, pythonWith } from "./venv.ts";
import { cargo } from "./wasm.ts";

const STRICT = ["--locked", "--", "-D", "warnings"];

function node(...args: string[]): void {
  run(process.execPath, args);
}

function nodeTests(folder: string): void {
  const files = readdirSync(local(folder)).filter((name) => name.endsWith(".test.js"));
  const runner = ["--import=tsx", "--test", "--test-concurrency=2", "--test-reporter=spec"];
  node(...runner, ...files.map((name) => `${folder}/${name}`));
}

let python = "";
let olderPython = "";

const STEPS: Record<string, () => void | Promise<void>> = {
  async lint() {
    run("cargo", ["fmt", "--all", "--check"]);
    node("node_modules/@biomejs/biome/bin/biome", "ci", "--error-on-warnings");
    run("cargo", ["clippy", "--workspace", "--all-targets", ...STRICT]);
    await Promise.all([cargo("clippy", "plain", STRICT), cargo("clippy", "threads", STRICT)]);
  },
  tools: () => nodeTests("tests/tools"),
  rust: () => run("cargo", ["test", "--locked"]),
  python() {
    run(python, ["-m", "ruff", "check", "--no-cache", "python"]);
    run(python, ["-m", "ruff", "format", "--check", "--no-cache", "python"]);
    run(python, ["-m", "ty", "check", "--error-on-warning", "--project=python"]);
    run(python, ["-m", "pytest", "--quiet", "python"]);
    const tests = ["--test=scripts", "--test=files"];
    const args = ["test", "--locked", ...tests, "--", "--ignored", "--nocapture"];
    run("cargo", args, { PYTHON: python, OLDER_PYTHON: olderPython });
  },
  browser() {
    node("--import=tsx", "tools/build.ts");
    // The build generates the types of the Rust core.
    node("node_modules/typescript/bin/tsc");
    nodeTests("tests/browser");
  },
};

const all = Object.keys(STEPS);
const chosen = process.argv.length > 2 ? process.argv.slice(2) : all;
const unknown = chosen.find((name) => !all.includes(name));
if (unknown) fail(`"${unknown}" is not a check. There are ${all.join(", ")}.`);

// All that the user must install is said at once, and before any long step.
const missing = [
  ...missingForBuild(),
  ...(chosen.includes("python") ? missingForPython(["PYTHON", "OLDER_PYTHON"]) : []),
  ...(chosen.includes("browser") ? await setUpBrowsers() : []),
];
if (missing.length > 0) fail(missing.join("\n"));
setUpToolchain();
if (chosen.includes("python")) {
  python = pythonWith("python/requirements.txt");
  olderPython = pythonWith("tests/oracle/requirements-older.txt", "OLDER_PYTHON");
}

for (const name of chosen) {
  const began = performance.now();
  await STEPS[name]?.()?.catch(fail);
  console.log(`\n${name}: passed in ${Math.round((performance.now() - began) / 1000)} s\n`);
}
