// Runs every check, the quickest first.

import { readdirSync } from "node:fs";
import { local, run } from "./command.ts";
import { setUpToolchain, TARGET } from "./toolchain.ts";

const node = (...args: string[]): void => run(process.execPath, args);
const strict = ["--locked", "--", "-D", "warnings"];
const browserTests = readdirSync(local("tests/browser"))
  .filter((name) => name.endsWith(".test.js"))
  .map((name) => `tests/browser/${name}`);

setUpToolchain();
run("cargo", ["fmt", "--all", "--check"]);
node("node_modules/@biomejs/biome/bin/biome", "ci", "--error-on-warnings");
run("cargo", ["clippy", "--workspace", "--all-targets", ...strict]);
run("cargo", ["clippy", "--workspace", `--target=${TARGET}`, ...strict]);
run("cargo", ["test", "--locked"]);
node("--import=tsx", "tools/build.ts");
// The build generates the types of the Rust core.
node("node_modules/typescript/bin/tsc");
node("--import=tsx", "--test", "--test-concurrency=2", "--test-reporter=spec", ...browserTests);
