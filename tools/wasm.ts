// Compiles the Rust core into build/plain and build/threads: wasm, its glue and its types.

import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { local, run } from "./command.ts";
import { TARGET } from "./toolchain.ts";

// The package's types are its own source, which tsc would check by our stricter rules.
const { compress } = (await import("lzma1" as string)) as {
  compress(data: Uint8Array, effort: number): Uint8Array;
};

export type Variant = "plain" | "threads";

/** Panic messages and their locations would add a tenth to the size. A quick build keeps them. */
const LEAN_FLAGS = [
  "-Zunstable-options",
  "-Cpanic=immediate-abort",
  "-Zlocation-detail=none",
  "-Zfmt-debug=none",
];

const THREAD_FLAGS = [
  "-Ctarget-feature=+atomics,+bulk-memory",
  ...["--shared-memory", "--import-memory", `--max-memory=${2 ** 30}`]
    .concat(
      ["wasm_init_tls", "tls_size", "tls_align", "tls_base"].map((one) => `--export=__${one}`),
    )
    .map((argument) => `-Clink-arg=${argument}`),
];

/** Returns the path of what cargo wrote. */
function compile(variant: Variant, quick: boolean): string {
  const args = ["rustc", "--package=overtune", "--bin=overtune", `--target=${TARGET}`];
  if (quick) {
    run("cargo", [...args, "--profile=quick"]);
    return local("target", TARGET, "quick", "overtune.wasm");
  }
  const flags = variant === "threads" ? [...LEAN_FLAGS, ...THREAD_FLAGS] : LEAN_FLAGS;
  if (variant === "threads") args.push("--features=threads");
  // Both sets of flags need the standard library rebuilt, which only an unstable option can do.
  args.push("-Zbuild-std=std,panic_abort", "-Zbuild-std-features=");
  args.push(`--config=target.${TARGET}.rustflags=${JSON.stringify(flags)}`);
  // See src/main.rs for the level.
  args.push("--release", `--target-dir=target/${variant}`, "--", "-Copt-level=3");
  run("cargo", args, { RUSTC_BOOTSTRAP: "1" });
  return local("target", variant, TARGET, "release", "overtune.wasm");
}

export interface Core {
  /** In LZMA's format. */
  packed: Buffer;
  /** Tells one build from another. */
  id: string;
}

export function buildWasm(variant: Variant, quick: boolean): Core {
  const compiled = compile(variant, quick);
  const wasm = local("build", variant, "overtune_bg.wasm");
  const id = createHash("sha256")
    .update(readFileSync(compiled))
    .update(readFileSync(fileURLToPath(import.meta.url)))
    .digest("hex")
    .slice(0, 16);
  const packed = local("build", variant, `${id}.lzma`);
  if (!existsSync(packed)) {
    rmSync(local("build", variant), { recursive: true, force: true });
    const options = ["--target=web", "--omit-default-module-path", "--remove-name-section"];
    run("wasm-bindgen", [...options, `--out-dir=build/${variant}`, compiled]);
    if (!quick) optimise(wasm);
    writeFileSync(packed, compress(readFileSync(wasm), quick ? 1 : 9));
  }
  return { packed: readFileSync(packed), id };
}

function optimise(wasm: string): void {
  const wasmOpt = fileURLToPath(import.meta.resolve("binaryen/bin/wasm-opt"));
  const passes = ["-O2", "--strip-producers"];
  run(process.execPath, [wasmOpt, ...passes, wasm, "-o", wasm]);
}
