// Compiles the Rust core into build/plain and build/threads: wasm, its glue and its types.

import { createHash } from "node:crypto";
import { existsSync, readFileSync, renameSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { type Environment, local, ROOT, runAsync } from "./command.ts";
import { sysroot, TARGET } from "./toolchain.ts";

/** `quick` is `plain` with less optimisation, and takes its place. */
export type Variant = "quick" | "plain" | "threads";

export interface Core {
  path: string;
  /** Tells one build from another. */
  id: string;
  isQuick: boolean;
}

const TARGET_DIR = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");

const LLVM_FLAGS = [
  // LLVM inlines every function that has one caller, which makes a few huge ones. A browser optimises
  // a whole function once any loop in it is hot, and that took longer than a short run itself.
  "-Cllvm-args=-inline-max-stacksize=96",
  // Strength reduction suits native addressing. In wasm it only adds code.
  "-Cllvm-args=-disable-lsr",
];

const THREAD_FLAGS = [
  "-Ctarget-feature=+atomics,+bulk-memory",
  ...["--shared-memory", "--import-memory", `--max-memory=${2 ** 30}`]
    .concat(
      ["wasm_init_tls", "tls_size", "tls_align", "tls_base"].map((one) => `--export=__${one}`),
    )
    .map((argument) => `-Clink-arg=${argument}`),
];

/** Runs a Cargo command on the core, with all that this variant needs. */
export function cargo(command: string, variant: Variant, more: string[]): Promise<void> {
  const args = [command, "--package=overtune", "--lib", `--target=${TARGET}`];
  args.push(`--profile=${profile(variant)}`, `--target-dir=${targetDir(variant)}`);
  const flags = variant === "quick" ? [] : [...LLVM_FLAGS, ...anonymousPaths()];
  const env: Environment = {};
  if (variant === "threads") {
    // Rust ships no standard library with atomics, and only an unstable option can build one.
    env.RUSTC_BOOTSTRAP = "1";
    args.push("--features=threads", "-Zbuild-std=std,panic_abort");
    flags.push(...THREAD_FLAGS);
  }
  // Cargo adds these to the flags in .cargo/config.toml.
  args.push(`--config=target.${TARGET}.rustflags=${JSON.stringify(flags)}`);
  return runAsync("cargo", [...args, ...more], env);
}

export async function buildWasm(variant: Variant): Promise<Core> {
  const [bindgen] = await Promise.all([
    buildBindgen(),
    cargo("rustc", variant, ["--crate-type=cdylib"]),
  ]);
  const compiled = join(targetDir(variant), TARGET, profile(variant), "overtune.wasm");
  const id = createHash("sha256")
    .update(readFileSync(compiled))
    .update(readFileSync(fileURLToPath(import.meta.url)))
    .digest("hex")
    .slice(0, 16);
  const folder = local("build", variant === "threads" ? "threads" : "plain");
  const path = join(folder, `${id}.wasm`);
  if (!existsSync(path)) {
    rmSync(folder, { recursive: true, force: true });
    await runAsync(bindgen, [compiled, folder]);
    const wasm = join(folder, "overtune_bg.wasm");
    if (variant !== "quick") await optimise(wasm);
    renameSync(wasm, path);
  }
  return { path, id, isQuick: variant === "quick" };
}

let bindgen: Promise<string> | undefined;

/** Gives the path of tools/bindgen's program. */
function buildBindgen(): Promise<string> {
  const args = ["--package=overtune-bindgen", "--profile=bindgen", `--target-dir=${TARGET_DIR}`];
  bindgen ??= runAsync("cargo", ["build", "--quiet", ...args]).then(
    () => join(TARGET_DIR, "bindgen", "overtune-bindgen"),
    (error: unknown) => {
      bindgen = undefined;
      throw error;
    },
  );
  return bindgen;
}

function profile(variant: Variant): string {
  return variant === "quick" ? "quick" : "release";
}

/** The threaded build has a folder of its own, so that it can be compiled beside the plain one. */
function targetDir(variant: Variant): string {
  return variant === "threads" ? join(TARGET_DIR, "threads") : TARGET_DIR;
}

/** A panic names its source file, which should not give away the builder's folders. */
function anonymousPaths(): string[] {
  const home = process.env.CARGO_HOME ?? join(homedir(), ".cargo");
  return [`${home}=cargo`, `${sysroot()}=rust`].map((pair) => `--remap-path-prefix=${pair}`);
}

async function optimise(wasm: string): Promise<void> {
  const wasmOpt = fileURLToPath(import.meta.resolve("binaryen/bin/wasm-opt"));
  // Related functions become neighbours, which compress better. LLVM has done the inlining.
  const passes = ["--reorder-functions-by-name", "-Oz", "--skip-pass=inlining-optimizing"];
  await runAsync(process.execPath, [wasmOpt, ...passes, "--strip-debug", wasm, "-o", wasm]);
}
