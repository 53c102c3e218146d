// Installs the tools that make course notes under .tools, and tests the widget in what they build.
// Arguments choose among the files of tests/hosts: `npm run test:hosts -- quarto sphinx`.

import { execSync } from "node:child_process";
import { cpSync, existsSync, readdirSync } from "node:fs";
import { fail, local, output, run } from "./command.ts";
import { pythonWith } from "./venv.ts";

const QUARTO = "1.9.38";

/** The command that runs Quarto. conda-forge's build works only in an activated environment. */
function setUpQuarto(): string[] {
  if (output("quarto", ["--version"])) return ["quarto"];
  if (!output("micromamba", ["--version"])) fail("Install Quarto or micromamba, and try again.");
  const prefix = local(".tools", `quarto-${QUARTO}`);
  if (!existsSync(prefix)) {
    const wanted = ["-c", "conda-forge", `quarto=${QUARTO}`];
    run("micromamba", ["create", "--yes", "--prefix", prefix, ...wanted]);
  }
  return ["micromamba", "run", "--prefix", prefix, "quarto"];
}

function setUpNpmPackages(): void {
  const cwd = local(".tools", "hosts");
  cpSync(local("tests/hosts/npm"), cwd, { recursive: true });
  execSync("npm install --ignore-scripts --no-audit --no-fund", { cwd, stdio: "inherit" });
}

const all = readdirSync(local("tests/hosts")).flatMap(
  (file) => /^(.+)\.test\.js$/.exec(file)?.[1] ?? [],
);
const chosen = process.argv.length > 2 ? process.argv.slice(2) : all;
const unknown = chosen.find((name) => !all.includes(name));
if (unknown) fail(`"${unknown}" is not a host test. There are ${all.join(", ")}.`);

setUpNpmPackages();
const tools = {
  PYTHON: pythonWith("tests/hosts/requirements.txt"),
  QUARTO: JSON.stringify(chosen.includes("quarto") ? setUpQuarto() : []),
};
const runner = ["--import=tsx", "--test", "--test-concurrency=1", "--test-reporter=spec"];
run(process.execPath, [...runner, ...chosen.map((name) => `tests/hosts/${name}.test.js`)], tools);
