// mystmd builds the content. Its themes are on no registry, so their widget renderer stands alone.

import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { bundle } from "../../tools/bundle.ts";
import { serve } from "../../tools/serve.ts";
import { reach } from "../browser/harness.js";
import {
  assertOptimism,
  assertStopsWork,
  copySite,
  execute,
  NPM_TOOLS,
  open,
  photograph,
} from "./site.js";

const site = copySite("myst", "overtune-anywidget.mjs");
execute(site, process.execPath, join(NPM_TOOLS, "mystmd/dist/myst.cjs"), "build", "--site");

const root = join(site, "_build/site/public");
const options = { format: "esm", nodePaths: [NPM_TOOLS] };
const theme = await bundle("tests/hosts/sites/myst/theme/page.js", options);
cpSync(join(site, "_build/site/content"), join(root, "content"), { recursive: true });
cpSync(join(site, "overtune-anywidget.mjs"), join(root, "module.mjs"));
writeFileSync(join(root, "page.js"), theme);
writeFileSync(
  join(root, "index.html"),
  '<!doctype html><main style="max-width: 45em"></main><script type="module" src="page.js"></script>',
);
const { server, url } = await serve(root, 0);
after(() => server.close().closeAllConnections());

test("the directive's JSON sets the widget up, and leaving the page stops it", async () => {
  const page = await open(url);
  const element = await assertOptimism(page);
  assert.equal(await element.getAttribute("hide"), "seed link");
  await photograph(page, "myst");
  await assertStopsWork(page, () => page.evaluate("root.unmount()"));
});

test("a misspelt name under `settings` is reported, and clean-up is final", async () => {
  const page = await open(url);
  await assertOptimism(page);
  await page.evaluate(async () => {
    const { default: module } = await import("./module.mjs");
    const state = { experiment: "optimism", settings: { nois: 1 } };
    const events = new EventTarget();
    const model = { get: (key) => state[key], on: (...args) => events.addEventListener(...args) };
    root.unmount();
    const cleanUp = await module.render({ model, el: document.body });
    window.removeThenChange = () => {
      cleanUp();
      state.settings = { seed: 1 };
      events.dispatchEvent(new Event("change:settings"));
    };
  });
  const element = await (await reach(page, "error")).elementHandle();
  assert.match(await page.getByRole("alert").innerText(), /"nois" is not a setting/);
  await page.evaluate("removeThenChange()");
  const left = await element.evaluate((one) => [one.isConnected, one.settings]);
  assert.deepEqual(left, [false, { nois: "1" }]);
});
