// The default workbench run on tables as people bring them, against its own exported script.

import { agreement, type Shape, timePeers, writeTables } from "../peers.ts";
import type { Stage } from "../stage.ts";
import { type Choose, judged, memory, ratio, table, time } from "../suite.ts";

const GOAL = 4;
const CASES: { name: string; shape: Shape }[] = [
  {
    name: "numbers and categories",
    shape: { rows: 30_000, columns: 8, categories: [2, 3, 5, 6, 7, 12, 16, 41] },
  },
  {
    name: "categories alone",
    shape: { rows: 8000, columns: 0, categories: [2, 2, 3, 3, 4, 4, 5, 6, 6, 7, 9, 10, 12, 27] },
  },
];

export async function shapes(stage: Stage, choose: Choose): Promise<void> {
  const row = table(
    ...["table", "rows", "columns, one-hot", "times faster", "goal", "its script"],
    ...["plain workers", "peak memory", "numbers"],
  );
  for (const { name, shape } of choose(CASES)) {
    const [file] = writeTables(stage.folder, [shape]);
    const ours = await stage.measure("run", { experiment: "workbench", file });
    const job = { experiment: "script", file, script: ours.python };
    const width = (shape.categories ?? []).reduce((sum, levels) => sum + levels, shape.columns);
    for (const peer of timePeers("scikit-learn", stage.folder, [job])) {
      const lead = peer.seconds / ours.seconds;
      row(
        name,
        shape.rows.toLocaleString("en"),
        `${width}`,
        judged(ratio(lead), lead >= GOAL),
        `${GOAL}×`,
        time(peer.seconds),
        time(ours.seconds),
        memory(ours.bytes),
        agreement(ours.tables, peer, 0),
      );
    }
  }
}
