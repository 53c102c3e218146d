// The set-up, on a copy of the tools and a PATH that holds only stand-ins for other programs.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { describe, test } from "node:test";
import { local } from "../../tools/command.ts";
import { serve } from "../../tools/serve.ts";
import { TARGET } from "../../tools/toolchain.ts";

/** A project whose programs are these shell scripts. Each notes how it was called. */
function machine(t, programs) {
  const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "overtune-setup-")));
  t.after(() => fs.rmSync(root, { recursive: true }));
  for (const name of ["tools", "Cargo.toml", "package.json"]) {
    fs.cpSync(local(name), join(root, name), { recursive: true });
  }
  fs.symlinkSync(local("node_modules"), join(root, "node_modules"));
  fs.writeFileSync(join(root, "calls"), "");
  for (const [name, body] of Object.entries(programs)) {
    const path = join(root, name.includes("/") ? "" : "bin", name);
    fs.mkdirSync(dirname(path), { recursive: true });
    const script = `#!/bin/sh\nROOT="${root}"\necho "${name} $*" >> "$ROOT/calls"\n${body}\n`;
    fs.writeFileSync(path, script, { mode: 0o755 });
  }
  const run = (args, more = {}) =>
    new Promise((resolve) => {
      const options = { cwd: root, env: { PATH: join(root, "bin"), HOME: root, ...more } };
      execFile(process.execPath, ["--import=tsx", ...args], options, (error, stdout, stderr) => {
        const calls = fs.readFileSync(join(root, "calls"), "utf8");
        resolve({ failed: Boolean(error), printed: stdout + stderr, calls });
      });
    });
  return { root, run };
}

const INSTALL_TARGET = `/bin/mkdir -p "$ROOT/lib/rustlib/${TARGET}" "$ROOT/lib/rustlib/src/rust/library"`;
/** It lacks the wasm target until rustup adds it. Cargo prints the flags that it would obey. */
const RUST = {
  cc: "",
  rustc: 'if [ "$1" = --version ]; then echo "rustc 1.200.0"; else echo "$ROOT"; fi',
  rustup: INSTALL_TARGET,
  cargo: 'echo "flags: [$RUSTFLAGS$CARGO_ENCODED_RUSTFLAGS] bootstrap: [$RUSTC_BOOTSTRAP]"; exit 1',
  "cargo-clippy": "echo clippy",
  "cargo-fmt": "echo rustfmt",
};
const BUILD = ["tools/build.ts", "--quick"];

describe("set-up", { skip: process.platform === "win32" && "the stand-ins need sh" }, () => {
  test("with no linker, it says what to install before it does anything", async (t) => {
    const { cc: _, ...withoutLinker } = RUST;
    const { failed, printed, calls } = await machine(t, withoutLinker).run(BUILD);
    assert.deepEqual([failed, calls], [true, ""]);
    assert.match(printed, /apt install gcc/);
  });

  test("the environment's flags do not replace the build's", async (t) => {
    const flags = { RUSTFLAGS: "-Dwarnings", CARGO_ENCODED_RUSTFLAGS: "-Dwarnings" };
    const { printed } = await machine(t, RUST).run(BUILD, flags);
    assert.match(printed, /flags: \[\]/);
    assert.doesNotMatch(printed, /-Dwarnings/);
  });

  test("the plain build uses no unstable option", async (t) => {
    const { printed, calls } = await machine(t, RUST).run(["tools/start.ts"], { PORT: "0" });
    assert.match(printed, /bootstrap: \[\]/);
    assert.match(calls, /^cargo rustc .*--profile=release/m);
    assert.doesNotMatch(printed + calls, /bootstrap: \[1\]|[ "]-Z/);
  });

  test("rustup comes before micromamba, and a broken conda Rust does not hide it", async (t) => {
    const broken = { ".tools/rust/bin/rustc": "exit 1", ".tools/rust/bin/cargo": "exit 1" };
    const { calls } = await machine(t, { ...RUST, ...broken, micromamba: "" }).run(BUILD);
    assert.match(calls, /^rustup target add.*^cargo rustc/ms);
    assert.doesNotMatch(calls, /micromamba/);
  });

  test("micromamba is used if rustup cannot add the target", async (t) => {
    const { calls } = await machine(t, { ...RUST, rustup: "exit 1", micromamba: "" }).run(BUILD);
    assert.match(calls, /^micromamba create .*rust-std-wasm32/m);
  });

  test("npm test lists all that it cannot get, before it compiles anything", async (t) => {
    const { root, run } = machine(t, RUST);
    // Playwright's downloads go to a server that has none.
    const { server, url } = await serve(join(root, "bin"), 0);
    t.after(() => server.close());
    const downloads = { PLAYWRIGHT_DOWNLOAD_HOST: url.slice(0, -1) };
    const { failed, printed, calls } = await run(["tools/test.ts"], downloads);
    assert.deepEqual([failed, calls], [true, ""]);
    for (const name of ["python3-venv", "chromium", "firefox-esr", "webkit2gtk-driver"]) {
      assert.ok(printed.includes(`apt install ${name}`), `${name}: ${printed}`);
    }
  });
});
