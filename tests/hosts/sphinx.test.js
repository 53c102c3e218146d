import assert from "node:assert/strict";
import { appendFileSync, cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { plain } from "../browser/harness.js";
import { assertOptimism, copySite, execute, open, PYTHON, photograph, REQUIRE_JS } from "./site.js";

test("a Sphinx page that has loaded require.js, as notebook extensions do", async () => {
  const site = copySite("sphinx", "overtune.js", "_static/overtune.js");
  cpSync(REQUIRE_JS, join(site, "_static/require.js"));
  appendFileSync(join(site, "conf.py"), 'html_js_files.insert(0, "require.js")\n');
  execute(site, PYTHON, "-m", "sphinx", "--fail-on-warning", ".", "_build");

  const page = await open(`${plain}sphinx/_build/`);
  assert.ok(await page.evaluate("define.amd"));
  await assertOptimism(page);
  await photograph(page, "sphinx");
});
