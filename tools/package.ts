// What the npm package adds to the static site: two ES modules, and their types.

import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { bundle } from "./bundle.ts";
import { local, run } from "./command.ts";

const MODULES = { "overtune.mjs": "www/module.ts", "overtune-anywidget.mjs": "www/anywidget.ts" };

/** Writes the types to build/types, and gives the modules by file name. */
export async function buildPackage(script: string): Promise<Record<string, string>> {
  writeTypes();
  // Each holds the whole script, because notebooks load a module from its text alone.
  // On a server, Lit and other libraries define some of a page's globals, so one is no proof.
  const inPage = 'typeof window !== "undefined" && window.document && window.customElements';
  const banner = { js: `if (${inPage}) {\n${script}}` };
  const files: Record<string, string> = {};
  for (const [name, entry] of Object.entries(MODULES)) {
    files[name] = await bundle(entry, { format: "esm", banner });
  }
  return files;
}

function writeTypes(): void {
  rmSync(local("build/types"), { recursive: true, force: true });
  const emit = ["--declaration", "--emitDeclarationOnly", "--noCheck", "--ignoreConfig"];
  const folders = ["--rootDir", ".", "--outDir", "build/types"];
  const entries = Object.values(MODULES);
  run(process.execPath, ["node_modules/typescript/bin/tsc", ...emit, ...folders, ...entries]);

  // tsc does not copy the core's declarations, which use a library that few projects switch on.
  const core = readFileSync(local("build/plain/overtune.d.ts"), "utf8");
  mkdirSync(local("build/types/build/plain"), { recursive: true });
  writeFileSync(
    local("build/types/build/plain/overtune.d.ts"),
    `/// <reference lib="esnext.disposable" />\n${core}`,
  );
}
