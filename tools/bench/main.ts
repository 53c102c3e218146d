// Times the built product in Chromium, and prints Markdown tables.
// npm run bench [-- SUITE... --only NAME]

import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import { fail } from "../command.ts";
import { Stage } from "./stage.ts";
import type { Suite } from "./suite.ts";
import { goals } from "./suites/goals.ts";
import { interaction } from "./suites/interaction.ts";
import { learners } from "./suites/learners.ts";
import { tables } from "./suites/tables.ts";
import { wide } from "./suites/wide.ts";

const SUITES: Record<string, Suite> = { goals, interaction, wide, learners, tables };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: "string", default: "" } },
});
const names = positionals.length > 0 ? positionals : Object.keys(SUITES);
const unknown = names.find((name) => !Object.hasOwn(SUITES, name));
if (unknown) fail(`There is no suite "${unknown}". Choose from ${Object.keys(SUITES).join(", ")}.`);

const stage = await Stage.open();
try {
  console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, Chromium ${stage.version}`);
  for (const name of names) {
    console.log(`\n## ${name}`);
    await SUITES[name]?.(stage, (cases) =>
      cases.filter((one) => one.name.includes(values.only ?? "")),
    );
  }
} finally {
  await stage.close();
}
