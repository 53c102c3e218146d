// The two binaries that overtune.js carries. See tools/pack.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { local, runBeside } from "./command.ts";
import { type Core, compile, optimise } from "./wasm.ts";

export interface Inlined {
  packed: Buffer;
  /** Gzipped, which a browser can undo by itself. */
  unpacker: Buffer;
}

const PACKAGE = "--package=overtune-pack";

export async function inline(core: Core, quick: boolean): Promise<Inlined> {
  const [packed, unpacker] = [local("build/packed"), local("build/unpacker.wasm")];
  await runBeside("cargo", ["run", "--quiet", PACKAGE, "--", core.path, packed]);
  const folder = await compile([PACKAGE, "--lib", "--crate-type=cdylib"], "plain", quick);
  await optimise(join(folder, "overtune_pack.wasm"), unpacker);
  return { packed: readFileSync(packed), unpacker: gzipSync(readFileSync(unpacker), { level: 9 }) };
}
