// Biome leaves docs/hosts.md alone, since it would flatten the YAML in the Markdown recipes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { local } from "../../tools/command.ts";

const RECIPE = /\(\.\.\/(tests\/hosts\/sites\/.+?)\).*?^(`{3,})\w+\n(.+?)^\2$/gms;

test("each recipe in docs/hosts.md is taken from the file that the host tests build", () => {
  const recipes = [...readFileSync(local("docs/hosts.md"), "utf8").matchAll(RECIPE)];
  assert.ok(recipes.length > 0);
  for (const [, path, , recipe] of recipes) {
    assert.ok(readFileSync(local(path), "utf8").includes(recipe), path);
  }
});
