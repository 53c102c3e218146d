// How many of a job's tasks fit in memory at once.

import type { Order, Path } from "./job.ts";

export const CORES: number = Math.min(navigator.hardwareConcurrency || 2, 16);
/** For all workers together. The rest of 1 GB is for the page, and for gaps between freed blocks. */
export const BUDGET_BYTES = 600e6;
/** What a worker costs before it has done anything. */
export const BARE_BYTES = 12e6;

/** The memory of one worker, and the part of it that threads hold only once. */
export type Need = Pick<Order, "bytes" | "sharedBytes">;

export const NO_NEED: Need = { bytes: 0, sharedBytes: 0 };

export function largest(needs: Need[]): Need {
  const most = (size: (need: Need) => number): number =>
    needs.reduce((most, need) => Math.max(most, size(need)), 0);
  const sharedBytes = most((need) => need.sharedBytes);
  return { bytes: sharedBytes + most((need) => need.bytes - need.sharedBytes), sharedBytes };
}

export function lanesThatFit({ bytes, sharedBytes }: Need, path: Path): number {
  const once = path === "threads" ? sharedBytes : 0;
  const fit = Math.floor((BUDGET_BYTES - once) / Math.max(BARE_BYTES, bytes - once));
  return Math.max(1, Math.min(CORES, fit));
}

/** With this many tasks at once in one memory. */
export function bytesOn({ bytes, sharedBytes }: Need, lanes: number): number {
  return sharedBytes + lanes * (bytes - sharedBytes);
}
