// The workbench's time and memory as the table grows, with every setting at its default.

import { statSync } from "node:fs";
import { join } from "node:path";
import { writeTables } from "../peers.ts";
import type { Stage } from "../stage.ts";
import { type Choose, judged, memory, table, time } from "../suite.ts";

const MOST_BYTES = 1e9;
const SIZES = [
  [300, 20],
  [1000, 20],
  [10_000, 20],
  [100_000, 20],
  [100_000, 59],
  [1200, 5000],
] as const;

export async function tables(stage: Stage, choose: Choose): Promise<void> {
  const cases = SIZES.map(([rows, columns]) => ({
    name: `${rows.toLocaleString("en")} × ${columns.toLocaleString("en")}`,
    shape: { rows, columns, classes: 2 },
  }));
  const row = table("rows × columns", "file", "described", "run", "peak memory");
  for (const { name, shape } of choose(cases)) {
    const [file = ""] = writeTables(stage.folder, [shape]);
    const job = { experiment: "workbench", file };
    const described = await stage.measure("described", job);
    const { seconds, bytes } = await stage.measure("widget", job);
    row(
      name,
      `${(statSync(join(stage.folder, file)).size / 1e6).toFixed(1)} MB`,
      time(described.seconds),
      time(seconds),
      judged(memory(bytes), (bytes ?? 0) < MOST_BYTES),
    );
  }
}
