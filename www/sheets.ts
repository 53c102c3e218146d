// A user's file as the core takes it: delimited text.

import { scriptUrl } from "./pool/launch.ts";

/** Larger files are refused before a worker tries to hold one. */
const LARGEST_FILE = 250e6;
/** The first four bytes of a ZIP archive, and of Excel's older container. */
const SIGNATURES = { zip: "80,75,3,4", compound: "208,207,17,224" };

/** A whole text file, or one sheet of a workbook. Only the latter has a name. */
export interface Sheet<Text = Blob> {
  name?: string;
  text: Text;
}

let workerUrl: string | undefined;

/** Once the signal has aborted, a workbook gives no sheets. */
export async function sheetsOf(file: Blob, signal?: AbortSignal): Promise<Sheet[]> {
  checkSize(file);
  const signature = new Uint8Array(await file.slice(0, 4).arrayBuffer()).join();
  if (signature === SIGNATURES.compound) {
    throw new Error(
      "This is an .xls workbook, or a workbook with a password. Save it as .xlsx without a " +
        "password, or as CSV.",
    );
  }
  if (signature !== SIGNATURES.zip) return [{ text: file }];
  const sheets = await readWorkbook(await file.arrayBuffer(), signal);
  return sheets.map(({ name, text }) => ({ name, text: new Blob([text]) }));
}

export function checkSize(file: Blob): void {
  if (file.size <= LARGEST_FILE) return;
  const [size, limit] = [file.size, LARGEST_FILE].map((bytes) => Math.ceil(bytes / 1e6));
  throw new Error(
    `The file is ${size} MB, and a browser tab cannot open more than ${limit} MB. ` +
      "Save a sample of its rows, and take the Python for that sample to the whole file.",
  );
}

/** In a worker of its own, whose memory is given back at once. */
function readWorkbook(bytes: ArrayBuffer, signal?: AbortSignal): Promise<Sheet<string>[]> {
  if (signal?.aborted) return Promise.resolve([]);
  workerUrl ??= scriptUrl(WORKBOOK_SOURCE);
  const worker = new Worker(workerUrl);
  const ended = new AbortController();
  return new Promise<Sheet<string>[]>((resolve, reject) => {
    signal?.addEventListener("abort", () => resolve([]), { signal: ended.signal });
    worker.onmessage = ({ data }) =>
      Array.isArray(data) ? resolve(data) : reject(new Error(data));
    worker.onerror = (event) => {
      event.preventDefault();
      const why = event.message ?? "the page must allow blob: in worker-src";
      reject(new Error(`The workbook could not be read (${why}).`));
    };
    worker.postMessage(bytes, [bytes]);
  }).finally(() => {
    ended.abort();
    worker.terminate();
  });
}
