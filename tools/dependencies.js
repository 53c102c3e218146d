// Installs the npm packages unless they match the lock. Plain JavaScript, because tsx is one of them.

import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

/** @type {(path: string) => any} */
const read = (path) => JSON.parse(readFileSync(path, "utf8"));

const { packages } = read("package-lock.json");
const isCurrent = Object.keys(packages[""].devDependencies)
  .map((name) => `node_modules/${name}`)
  .every((folder) => {
    const manifest = `${folder}/package.json`;
    return existsSync(manifest) && read(manifest).version === packages[folder].version;
  });

if (!isCurrent) execSync("npm ci --include=dev --ignore-scripts", { stdio: "inherit" });
