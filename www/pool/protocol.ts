// What the page and a worker say to each other.

import type { Report } from "../../build/plain/overtune.js";

export type Request =
  | { type: "start"; module: WebAssembly.Module; lanes: number }
  | { type: "open"; job: number; file: Blob | undefined }
  | { type: "batch"; job: number; batch: number; tasks: Uint8Array[] }
  | { type: "close"; job: number };

export type Reply =
  /** The worker holds `lock` for as long as it lives. */
  { type: "ready"; lock: string | undefined } | { type: "failed"; reason: string } | Report;
