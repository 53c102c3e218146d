// What the page and a worker say to each other.

import type { Report } from "../../build/plain/overtune.js";
import type { Sheet } from "../sheets.ts";

/** Not a Blob, which WebKit cannot read in a worker of a page that was opened from disk. */
export type SentSheet = Sheet<ArrayBuffer> & { isNewRows: boolean };

export type Request =
  | { type: "start"; module: WebAssembly.Module; lanes: number }
  | { type: "open"; job: number; sheets: SentSheet[] }
  | { type: "batch"; job: number; batch: number; tasks: Uint8Array[] }
  | { type: "close"; job: number };

export type Reply =
  /** The worker holds `lock` for as long as it lives. */
  { type: "ready"; lock: string | undefined } | { type: "failed"; reason: string } | Report;
