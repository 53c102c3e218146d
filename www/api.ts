// `Overtune.run`: an experiment without a widget.

import { type About, catalogue } from "./core.ts";
import { pool } from "./pool/pool.ts";
import { type Results, results } from "./results.ts";
import { Run } from "./run.ts";
import { type Sheet, sheetsOf } from "./sheets.ts";

/** Text as in an attribute, or the value itself. Null and undefined mean the default. */
export type SettingValue = string | number | boolean | object | null | undefined;

/** Delimited text, or the bytes of such text or of an .xlsx workbook. */
export type FileContents = string | BufferSource | Blob;

export interface RunOptions {
  /** Stops the run, which then rejects. */
  signal?: AbortSignal;
  /** Called with the finished share of the run, from 0 to 1, and the seconds left once known. */
  onProgress?: (progress: number, secondsLeft: number | undefined) => void;
  /** The table, for an experiment that reads one. */
  csv?: FileContents;
  /** Rows for the final model to predict. */
  newRows?: FileContents;
}

export async function run(
  experiment: string,
  settings: Record<string, SettingValue> = {},
  { signal, onProgress, csv, newRows }: RunOptions = {},
): Promise<Results> {
  const given = spell(settings);
  const files = Promise.all([read("csv", csv, signal), read("newRows", newRows, signal)]);
  const [[table, rows]] = await Promise.all([
    files,
    files.then(() => pool.expectJob()),
    pool.load(),
  ]);
  if (signal?.aborted) throw stopped(signal);

  let changed = (): void => {};
  const running = new Run(String(experiment), table, () => changed());
  const abort = (): void => running.fail(stopped(signal));
  signal?.addEventListener("abort", abort);
  try {
    if (table.length + rows.length > 0 && !running.lab.about().readsFile) {
      const option = table.length > 0 ? "csv" : "newRows";
      throw new Error(`"${option}" is not an option here: "${experiment}" reads no file.`);
    }
    running.setNewRows(rows);
    running.lab.configure(given);
    running.lab.start();
    await new Promise<void>((resolve, reject) => {
      let reported = -1;
      changed = () => {
        if (running.error) return reject(running.error);
        if (running.state === "done") resolve();
        // A new wave of tasks can lower the estimate; a progress bar should not go back.
        if (running.progress <= reported) return;
        reported = running.progress;
        try {
          onProgress?.(reported, running.forecast.secondsLeft);
        } catch (error) {
          running.fail(error);
        }
      };
      running.resume();
    });
    return results(running);
  } finally {
    signal?.removeEventListener("abort", abort);
    running.free();
  }
}

/** Every experiment, with its settings and presets. */
export async function experiments(): Promise<About[]> {
  await pool.load();
  return catalogue();
}

export function spell(settings: Record<string, SettingValue>): [string, string][] {
  if (typeof settings !== "object" || Array.isArray(settings)) {
    throw new Error('The settings must be an object, such as { "seed": 1 }.');
  }
  return Object.entries(settings ?? {})
    .filter(([, value]) => value !== null && value !== undefined)
    .map(([name, value]) => [name, typeof value === "object" ? JSON.stringify(value) : `${value}`]);
}

async function read(
  option: string,
  file: FileContents | undefined,
  signal?: AbortSignal,
): Promise<Sheet[]> {
  if (file === undefined || file === null) return [];
  // By tag rather than by class, since the value may come from another frame.
  const isWhole = /^\[object (String|Blob|File|ArrayBuffer)\]$/.test({}.toString.call(file));
  if (isWhole || ArrayBuffer.isView(file)) return sheetsOf(new Blob([file]), signal);
  throw new Error(`"${option}" must be text, bytes or a Blob.`);
}

function stopped(signal: AbortSignal | undefined): Error {
  const cause: unknown = signal?.reason;
  return cause instanceof Error ? cause : new DOMException("The run was stopped.", "AbortError");
}
