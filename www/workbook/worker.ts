// A worker that reads one workbook, and answers with its sheets or with why it cannot.

import { readSheets } from "./read.ts";

addEventListener("message", ({ data }: MessageEvent<ArrayBuffer>) => {
  readSheets(data).then(
    (sheets) => postMessage(sheets),
    (error: Error) => postMessage(error.message),
  );
});
