// Times the built product in Chromium, and prints Markdown tables.
// npm run bench [-- SUITE... --only NAME]
// npm run bench -- --against OTHER/dist [--only NAME]

import { existsSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { fail, local } from "../command.ts";
import { compare } from "./compare.ts";
import { Stage } from "./stage.ts";
import type { Choose, Suite } from "./suite.ts";
import { goals } from "./suites/goals.ts";
import { interaction } from "./suites/interaction.ts";
import { learners } from "./suites/learners.ts";
import { scenes } from "./suites/scenes.ts";
import { shapes } from "./suites/shapes.ts";
import { tables } from "./suites/tables.ts";
import { transitions } from "./suites/transitions.ts";
import { wide } from "./suites/wide.ts";

const SUITES: Record<string, Suite> = {
  goals,
  interaction,
  scenes,
  transitions,
  wide,
  learners,
  shapes,
  tables,
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: "string", default: "" }, against: { type: "string" } },
});
const names = positionals.length > 0 ? positionals : Object.keys(SUITES);
const unknown = names.find((name) => !Object.hasOwn(SUITES, name));
if (unknown) fail(`There is no suite "${unknown}". Choose from ${Object.keys(SUITES).join(", ")}.`);

// npm runs scripts in the project's folder, and notes where the command was typed.
const other = values.against && resolve(process.env.INIT_CWD ?? "", values.against);
if (other && !existsSync(join(other, "overtune.js"))) fail(`${other} holds no overtune.js.`);
if (other && positionals.length > 0) fail("--against has cases of its own, so name no suite.");

const choose: Choose = (cases) => cases.filter((one) => one.name.includes(values.only));
const stage = await Stage.open(local("dist"));
const otherStage = other ? await Stage.open(other) : undefined;
try {
  console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, Chromium ${stage.version}`);
  if (otherStage) await compare(stage, otherStage, choose);
  for (const name of otherStage ? [] : names) {
    console.log(`\n## ${name}`);
    await SUITES[name]?.(stage, choose);
  }
} finally {
  await stage.close();
  await otherStage?.close();
}
