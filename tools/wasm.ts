// Compiles the Rust core into build/plain and build/threads: wasm, its glue and its types.

import { createHash } from "node:crypto";
import { existsSync, readFileSync, renameSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { local, runBeside } from "./command.ts";
import { TARGET } from "./toolchain.ts";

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

/** For the last crate, which is where all the machine code is generated. */
const LINK_FLAGS = [
  // See src/main.rs.
  "-Copt-level=3",
  // Moving a struct field by field takes an offset for each, and offsets compress badly.
  "-Cllvm-args=-max-store-memcpy=1 -max-store-memmove=1",
];

/** Not --traps-never-happen, which would remove bounds checks. */
const PASSES = [
  // Related functions become neighbours, and inlining would only hide what they share.
  ...["--reorder-functions-by-name", "--one-caller-inline-max-function-size=0"],
  // The lowest addresses are the far end of the stack.
  "--low-memory-unused",
  ...["-Oz", "--strip-debug", "--strip-producers"],
];

/** Returns the path of what cargo wrote. */
async function compile(variant: Variant, quick: boolean): Promise<string> {
  const args = ["rustc", "--package=overtune", "--bin=overtune", `--target=${TARGET}`];
  if (quick) {
    await runBeside("cargo", [...args, "--profile=quick"]);
    return local("target", TARGET, "quick", "overtune.wasm");
  }
  const flags = variant === "threads" ? [...LEAN_FLAGS, ...THREAD_FLAGS] : LEAN_FLAGS;
  if (variant === "threads") args.push("--features=threads");
  // Both sets of flags need the standard library rebuilt, which only an unstable option can do.
  args.push("-Zbuild-std=std,panic_abort", "-Zbuild-std-features=");
  args.push(`--config=target.${TARGET}.rustflags=${JSON.stringify(flags)}`);
  args.push("--release", `--target-dir=target/${variant}`, "--", ...LINK_FLAGS);
  await runBeside("cargo", args, { RUSTC_BOOTSTRAP: "1" });
  return local("target", variant, TARGET, "release", "overtune.wasm");
}

export interface Core {
  path: string;
  /** Tells one build from another. */
  id: string;
}

export async function buildWasm(variant: Variant, quick: boolean): Promise<Core> {
  const compiled = await compile(variant, quick);
  const wasm = local("build", variant, "overtune_bg.wasm");
  const id = createHash("sha256")
    .update(readFileSync(compiled))
    .update(readFileSync(fileURLToPath(import.meta.url)))
    .digest("hex")
    .slice(0, 16);
  const path = local("build", variant, `${id}.wasm`);
  if (!existsSync(path)) {
    rmSync(local("build", variant), { recursive: true, force: true });
    const options = ["--target=web", "--omit-default-module-path"];
    if (quick) options.push("--remove-name-section");
    await runBeside("wasm-bindgen", [...options, `--out-dir=build/${variant}`, compiled]);
    if (!quick) await optimise(wasm);
    renameSync(wasm, path);
  }
  return { path, id };
}

/** The core in xz format. */
export async function pack({ path }: Core): Promise<Buffer> {
  const packed = `${path}.xz`;
  if (!existsSync(packed)) {
    await runBeside("cargo", ["run", "--quiet", "--package=overtune-xz", "--", path, packed]);
  }
  return readFileSync(packed);
}

async function optimise(wasm: string): Promise<void> {
  const wasmOpt = fileURLToPath(import.meta.resolve("binaryen/bin/wasm-opt"));
  await runBeside(process.execPath, [wasmOpt, ...PASSES, wasm, "-o", wasm]);
}
