// Compiles the Rust core into build/plain and build/threads: wasm, its glue and its types.

import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { local, run } from "./command.ts";
import { TARGET } from "./toolchain.ts";

export type Variant = "plain" | "threads";

const THREAD_FLAGS = [
  "-Ctarget-feature=+atomics,+bulk-memory",
  ...["--shared-memory", "--import-memory", `--max-memory=${2 ** 30}`]
    .concat(
      ["wasm_init_tls", "tls_size", "tls_align", "tls_base"].map((one) => `--export=__${one}`),
    )
    .map((argument) => `-Clink-arg=${argument}`),
];

/** Threads need a standard library with atomics, which only an unstable flag can build. */
const CARGO = {
  plain: { folder: "target", args: [], env: {} },
  threads: {
    folder: "target/threads",
    args: [
      "--features=threads",
      "-Zbuild-std=panic_abort,std",
      `--config=target.${TARGET}.rustflags=${JSON.stringify(THREAD_FLAGS)}`,
    ],
    env: { RUSTC_BOOTSTRAP: "1" },
  },
};

/** Returns the finished wasm. */
export function buildWasm(variant: Variant, quick: boolean): Buffer {
  const { folder, args, env } = CARGO[variant];
  const profile = quick ? "quick" : "release";
  const what = ["--package=overtune", "--lib", "--crate-type=cdylib"];
  const where = [`--target=${TARGET}`, `--target-dir=${folder}`, `--profile=${profile}`];
  run("cargo", ["rustc", ...what, ...where, ...args], env);

  const compiled = local(folder, TARGET, profile, "overtune.wasm");
  const wasm = local("build", variant, "overtune_bg.wasm");
  const stamp = local("build", variant, "stamp");
  const inputs = fingerprint(readFileSync(compiled), readFileSync(fileURLToPath(import.meta.url)));
  if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== inputs) {
    rmSync(local("build", variant), { recursive: true, force: true });
    const options = ["--target=web", "--omit-default-module-path", `--out-dir=build/${variant}`];
    run("wasm-bindgen", [...options, compiled]);
    if (!quick) optimise(wasm);
    writeFileSync(stamp, inputs);
  }
  return readFileSync(wasm);
}

function optimise(wasm: string): void {
  const wasmOpt = fileURLToPath(import.meta.resolve("binaryen/bin/wasm-opt"));
  run(process.execPath, [wasmOpt, "-O2", "--strip-debug", "--strip-producers", wasm, "-o", wasm]);
}

export function fingerprint(...contents: Buffer[]): string {
  return createHash("sha256").update(Buffer.concat(contents)).digest("hex").slice(0, 16);
}
