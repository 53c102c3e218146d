import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { output, ROOT } from "../../tools/command.ts";

const files = output("git", ["ls-files", "-z"])?.split("\0").filter(Boolean);
const skip = !files?.length && "this is not a git checkout";

test("core.autocrlf changes no file", { skip }, (t) => {
  const root = mkdtempSync(join(tmpdir(), "overtune-checkout-"));
  t.after(() => rmSync(root, { recursive: true }));
  for (const value of ["true", "false"]) {
    const checkout = ["checkout-index", "--all", `--prefix=${join(root, value)}/`];
    execFileSync("git", ["-c", `core.autocrlf=${value}`, ...checkout], { cwd: ROOT });
  }
  const read = (value, file) => readFileSync(join(root, value, file));
  assert.deepEqual(
    files.filter((file) => !read("true", file).equals(read("false", file))),
    [],
  );
});
