// The Python side: tables for the workbench, and the same work done by the peers.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Results } from "../../www/results.ts";
import { fail, local } from "../command.ts";
import { pythonWith } from "../venv.ts";
import type { Job } from "./page/widget.ts";

export type Library = "scikit-learn" | "intelex" | "LightGBM" | "NumPy" | "NumPy and joblib";

export interface Peer {
  seconds: number;
  /** Some of the columns of our tables. */
  tables: Record<string, Record<string, number>[]>;
}

/** The experiment "script" runs the Python that the workbench has exported. */
type PeerJob = Job & { script?: string };

export interface Shape {
  rows: number;
  columns: number;
  /** None for regression. */
  classes?: number;
  /** How many distinct values a column has, if few. */
  levels?: number;
  /** The number of levels in each further column, of text. The target is then yes or no. */
  categories?: number[];
}

let interpreter: string | undefined;

function python(script: string, input: unknown): string {
  interpreter ??= pythonWith("tools/bench/peers/requirements.txt");
  // Either of these would keep OpenBLAS from choosing its best kernels for the processor.
  const { OPENBLAS_CORETYPE: _type, OPENBLAS_L2_SIZE: _size, ...env } = process.env;
  const { status, stdout } = spawnSync(interpreter, [script], {
    cwd: local("tools/bench/peers"),
    input: JSON.stringify(input),
    stdio: ["pipe", "pipe", "inherit"],
    encoding: "utf8",
    env,
  });
  return status === 0 ? stdout : fail(`${script} failed.`);
}

/** Writes the tables that the folder lacks, and gives the names of all. */
export function writeTables(folder: string, shapes: Shape[]): string[] {
  const named = shapes.map((shape) => ({
    name: `${Object.entries(shape).flat(2).join("-")}.csv`,
    shape,
  }));
  const paths = named.map(({ name, shape }) => [join(folder, name), shape] as const);
  const missing = paths.filter(([path]) => !existsSync(path));
  if (missing.length > 0) python("tables.py", Object.fromEntries(missing));
  return named.map(({ name }) => name);
}

/** One process times all of the jobs, so that imports and warm-up are paid once. */
export function timePeers(library: Library, folder: string, jobs: PeerJob[]): Peer[] {
  return jobs.length > 0 ? JSON.parse(python("main.py", { library, folder, jobs })) : [];
}

/** The largest gap between the peer's numbers and ours; NaN if one of ours is missing. */
function largestGap(ours: Results["tables"], peer: Peer): number {
  const gaps = Object.entries(peer.tables).flatMap(([name, rows]) =>
    rows.flatMap((row, place) =>
      Object.entries(row).map(([column, value]) =>
        Math.abs(value - Number(ours[name]?.[place]?.[column] ?? Number.NaN)),
      ),
    ),
  );
  return Math.max(...gaps);
}

/** Says how far apart the numbers are. A gap beyond the tolerance fails the benchmark. */
export function agreement(ours: Results["tables"], peer: Peer, tolerance: number): string {
  const gap = largestGap(ours, peer);
  if (gap <= 1e-9) return "equal";
  if (gap <= tolerance) return `within ${gap.toPrecision(1)}`;
  process.exitCode = 1;
  return `**off by ${gap.toPrecision(2)}**`;
}
