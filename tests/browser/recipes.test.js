import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { local } from "../../tools/command.ts";

const RECIPE = /\(\.\.\/(tests\/hosts\/sites\/.+?)\).*?^(`{3,})\w+\n(.+?)^\2$/gms;
const unindent = (text) => text.replace(/^ +/gm, "");

test("each recipe in docs/hosts.md is taken from the file that the host tests build", () => {
  const recipes = [...readFileSync(local("docs/hosts.md"), "utf8").matchAll(RECIPE)];
  assert.ok(recipes.length > 0);
  for (const [, path, , recipe] of recipes) {
    assert.ok(unindent(readFileSync(local(path), "utf8")).includes(unindent(recipe)), path);
  }
});
