// Finds or installs Rust, and puts it on this process's PATH.

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fail, local, output, run, which } from "./command.ts";

export const TARGET = "wasm32-unknown-unknown";
const CONDA_RUST = "1.96.0";
const CONDA_PREFIX = local(".tools", "rust");
const OLDEST = /^rust-version = "(.+)"/m.exec(readFileSync(local("Cargo.toml"), "utf8"))?.[1] ?? "";
const WINDOWS = process.platform === "win32";

export function setUpToolchain(): void {
  // Cargo would use either of these in place of the project's flags, and so drop SIMD and atomics.
  delete process.env.RUSTFLAGS;
  delete process.env.CARGO_ENCODED_RUSTFLAGS;

  const missing = missingForBuild();
  if (missing.length > 0) fail(missing.join("\n"));
  if (useCondaRust() || rustIsComplete() || installWithRustup() || installWithMicromamba()) return;
  fail(
    `Overtune needs Rust ${OLDEST} or later, with the ${TARGET} target, rust-src, clippy and ` +
      "rustfmt. Install rustup (https://rustup.rs) or micromamba, or run `rustup update` if " +
      "your Rust is older, and try again.",
  );
}

/** What must be installed by hand, as instructions. */
export function missingForBuild(): string[] {
  // On Windows rustc finds the linker itself, and rustup's installer provides it.
  if (WINDOWS || which("cc")) return [];
  return [
    "Install a C compiler, which Rust uses as its linker: `apt install gcc` on Debian or Ubuntu, " +
      "`dnf install gcc` on Fedora, or `xcode-select --install` on macOS.",
  ];
}

function installWithRustup(): boolean {
  if (!which("rustup")) return false;
  const rustup = (...args: string[]): boolean =>
    spawnSync("rustup", args, { stdio: "inherit" }).status === 0;
  return (
    rustup("target", "add", TARGET) &&
    rustup("component", "add", "rust-src", "clippy", "rustfmt") &&
    rustIsComplete()
  );
}

function installWithMicromamba(): boolean {
  if (!which("micromamba")) return false;
  console.log("Installing Rust under .tools with micromamba.");
  const packages = ["rust", `rust-std-${TARGET}`, "rust-src"].map((one) => `${one}=${CONDA_RUST}`);
  const options = ["--yes", "--quiet", "--prefix", CONDA_PREFIX, "--channel", "conda-forge"];
  run("micromamba", ["create", ...options, ...packages]);
  return useCondaRust();
}

/** Leaves PATH as it was unless that Rust is complete, so that it cannot hide one that is. */
function useCondaRust(): boolean {
  const folder = join(CONDA_PREFIX, WINDOWS ? "Library" : "", "bin");
  if (!existsSync(folder)) return false;
  const { PATH } = process.env;
  process.env.PATH = folder + delimiter + PATH;
  if (rustIsComplete()) return true;
  process.env.PATH = PATH;
  return false;
}

function rustIsComplete(): boolean {
  const version = output("rustc", ["--version"])?.split(" ")[1];
  if (!version || version.localeCompare(OLDEST, "en", { numeric: true }) < 0) return false;
  const libraries = join(sysroot(), "lib", "rustlib");
  return (
    [TARGET, "src/rust/library"].every((folder) => existsSync(join(libraries, folder))) &&
    ["cargo-clippy", "cargo-fmt"].every((tool) => output(tool, ["--version"]))
  );
}

export function sysroot(): string {
  return output("rustc", ["--print", "sysroot"]) ?? "";
}
