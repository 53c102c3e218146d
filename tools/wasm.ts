// Compiles the Rust core into build/plain and build/threads: wasm, its glue and its types.

import { createHash } from "node:crypto";
import { existsSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { local, runBeside } from "./command.ts";
import { TARGET } from "./toolchain.ts";

export type Variant = "plain" | "threads";

const CORE = ["--package=overtune", "--bin=overtune"];

/** Panic messages and their locations would add a tenth to the size. A quick build keeps them. */
const LEAN_FLAGS = [
  "-Zunstable-options",
  "-Cpanic=immediate-abort",
  "-Zlocation-detail=none",
  "-Zfmt-debug=none",
];

/** Each makes the script smaller. Time any new one in a browser: Node's engine hides some losses. */
const LLVM_FLAGS = [
  // Moving a struct field by field takes an offset for each, and offsets compress badly.
  ...["-max-store-memcpy=1", "-max-store-memmove=1"],
  // Few copies of a loop's body. Short fixed loops must still be unrolled: the kernels rely on it.
  ...["-unroll-partial-threshold=0", "-unroll-runtime=false", "-unroll-allow-peeling=false"],
  "-unswitch-threshold=10",
  // Strength reduction only where it pays. With none at all, logistic regression is 7% slower.
  "-lsr-drop-solution",
].map((flag) => `-Cllvm-args=${flag}`);

const THREAD_FLAGS = [
  "-Ctarget-feature=+atomics,+bulk-memory",
  ...["--shared-memory", "--import-memory", `--max-memory=${2 ** 30}`]
    .concat(
      ["wasm_init_tls", "tls_size", "tls_align", "tls_base"].map((one) => `--export=__${one}`),
    )
    .map((argument) => `-Clink-arg=${argument}`),
];

/** Not --traps-never-happen, which would remove bounds checks. */
const PASSES = [
  // Related functions become neighbours, and inlining would only hide what they share.
  ...["--reorder-functions-by-name", "--skip-pass=inlining-optimizing"],
  // The lowest addresses are the far end of the stack.
  "--low-memory-unused",
  // A repeated expression packs smaller than a local that holds it.
  "--skip-pass=local-cse",
  ...["-Oz", "--strip-debug", "--strip-producers"],
];

/** Builds what these arguments name, and gives the folder that cargo wrote to. */
export async function compile(what: string[], variant: Variant, quick: boolean): Promise<string> {
  const args = ["rustc", `--target=${TARGET}`, ...what];
  if (quick) {
    await runBeside("cargo", [...args, "--profile=quick"]);
    return local("target", TARGET, "quick");
  }
  const flags = [...LEAN_FLAGS, ...LLVM_FLAGS, ...(variant === "threads" ? THREAD_FLAGS : [])];
  if (variant === "threads") args.push("--features=threads");
  // Both sets of flags need the standard library rebuilt, which only an unstable option can do.
  args.push("-Zbuild-std=std,panic_abort", "-Zbuild-std-features=");
  args.push(`--config=target.${TARGET}.rustflags=${JSON.stringify(flags)}`);
  args.push("--release", `--target-dir=target/${variant}`);
  // See src/main.rs.
  if (what === CORE) args.push("--", "-Copt-level=3");
  await runBeside("cargo", args, { RUSTC_BOOTSTRAP: "1" });
  return local("target", variant, TARGET, "release");
}

export interface Core {
  path: string;
  /** Tells one build from another. */
  id: string;
}

export async function buildWasm(variant: Variant, quick: boolean): Promise<Core> {
  const compiled = join(await compile(CORE, variant, quick), "overtune.wasm");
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

export async function optimise(wasm: string, result: string = wasm): Promise<void> {
  const wasmOpt = fileURLToPath(import.meta.resolve("binaryen/bin/wasm-opt"));
  await runBeside(process.execPath, [wasmOpt, ...PASSES, wasm, "-o", result]);
}
