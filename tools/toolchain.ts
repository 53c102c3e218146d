// Finds or installs Rust and the wasm-bindgen CLI, and puts them on this process's PATH.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fail, local, output, putOnPath, run } from "./command.ts";

export const TARGET = "wasm32-unknown-unknown";
const CONDA_RUST = "1.96.0";

export function setUpToolchain(): void {
  setUpRust();
  setUpBindgen();
}

function setUpRust(): void {
  const oldest = declared("Cargo.toml", /^rust-version = "(.+)"/m);
  if (rustIsComplete(oldest)) return;

  const prefix = local(".tools", "rust");
  if (existsSync(prefix)) {
    putOnPath(join(prefix, "bin"));
    if (rustIsComplete(oldest)) return;
  }
  if (output("micromamba", ["--version"])) {
    const packages = ["rust", `rust-std-${TARGET}`, "rust-src"].map(
      (one) => `${one}=${CONDA_RUST}`,
    );
    run("micromamba", ["create", "--yes", "--prefix", prefix, "-c", "conda-forge", ...packages]);
    putOnPath(join(prefix, "bin"));
  } else if (output("rustup", ["--version"])) {
    run("rustup", ["target", "add", TARGET]);
    run("rustup", ["component", "add", "rust-src", "clippy", "rustfmt"]);
  }
  if (!rustIsComplete(oldest)) {
    fail(
      `Overtune needs Rust ${oldest} or later, with the ${TARGET} target, rust-src, clippy and ` +
        "rustfmt. Install rustup (https://rustup.rs) or micromamba, or run `rustup update` if " +
        "your Rust is older, and try again: the rest is then installed for you.",
    );
  }
}

function rustIsComplete(oldest: string): boolean {
  const version = output("rustc", ["--version"])?.split(" ")[1];
  if (!version || version.localeCompare(oldest, "en", { numeric: true }) < 0) return false;
  const libraries = join(output("rustc", ["--print", "sysroot"]) ?? "", "lib", "rustlib");
  return (
    [TARGET, "src/rust/library"].every((folder) => existsSync(join(libraries, folder))) &&
    ["clippy", "fmt"].every((tool) => output("cargo", [tool, "--version"]))
  );
}

/** The CLI must be the very version of the crate. */
function setUpBindgen(): void {
  const version = declared("Cargo.lock", /^name = "wasm-bindgen"\s+version = "(.+)"/m);
  const matches = (): boolean => output("wasm-bindgen", ["--version"])?.split(" ")[1] === version;
  if (matches()) return;

  const root = local(".tools", "wasm-bindgen");
  putOnPath(join(root, "bin"));
  if (matches()) return;
  const options = ["--bin", "wasm-bindgen", "--debug", "--locked", "--root", root];
  run("cargo", ["install", `wasm-bindgen-cli@${version}`, ...options]);
}

function declared(file: string, pattern: RegExp): string {
  const found = pattern.exec(readFileSync(local(file), "utf8"))?.[1];
  return found ?? fail(`${file} has no line like ${pattern}.`);
}
