// A project outside the checkout that installs the package, and uses it in every way.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { build, createServer } from "vite";
import { local } from "../../tools/command.ts";
import { plain, run } from "../browser/harness.js";
import { assertOptimism, copySite, execute, open } from "./site.js";

/** `source` is given the project's folder, and returns the arguments for `npm install`. */
export function testPackage(source) {
  const root = copySite("vite");
  const vite = { root, logLevel: "warn" };

  before(() => {
    writeFileSync(join(root, "package.json"), '{ "private": true, "type": "module" }');
    execute(root, "npm", "install", "--no-audit", "--no-fund", ...source(root));
  });

  async function assertAppWorks(url) {
    const page = await open(url);
    await assertOptimism(page);
    const { takeaway } = await run(page, "grid-vs-random", { "values-per-axis": 4 });
    assert.equal(await page.locator("#finding:not(:empty)").innerText(), takeaway);
    await page.close();
  }

  test("by script tag", async () => {
    await assertOptimism(await open(`${plain}vite/script.html`));
  });

  test("in Vite's development server", async (t) => {
    const server = await createServer({ ...vite, server: { host: "127.0.0.1", port: 0 } });
    t.after(() => server.close());
    await server.listen();
    await assertAppWorks(server.resolvedUrls.local[0]);
  });

  test("in a site that Vite built", async () => {
    await build({ ...vite, base: "./", build: { chunkSizeWarningLimit: Infinity } });
    await assertAppWorks(`${plain}vite/dist/`);
  });

  test("its types check, under a bundler's rules and Node's", () => {
    const tsc = [local("node_modules/typescript/bin/tsc"), "--noEmit", "--strict", "--lib"];
    for (const module of ["preserve", "nodenext"]) {
      const options = ["es2022,dom", "--target", "es2022", "--module", module];
      execute(root, process.execPath, ...tsc, ...options, "main.ts", "types.ts");
    }
  });

  test("a server can import it, and is told why it cannot run it", () => {
    // Lit gives a server some of a page's globals.
    const lit = pathToFileURL(local("node_modules/lit/index.js"));
    const program = `
      import "${lit}";
      import "overtune/anywidget";
      import { run } from "overtune";
      await run("optimism").catch((error) => console.log(error.message));`;
    const printed = execute(root, process.execPath, "--input-type=module", "--eval", program);
    assert.match(printed, /runs only in a browser/);
  });
}
