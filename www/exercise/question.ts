// What an author's markup asks. docs/instructors.md describes it.
// The marking page reads it from a file, so nothing here needs the element to be defined.

import { isSetting } from "../widget/attributes.ts";
import { isCell } from "./cell.ts";

export const EXERCISE = "overtune-exercise";
export const ATTRIBUTES: string[] =
  "experiment settings src cell within pick decimals percent points practice".split(" ");

/** One number of one run. */
export interface Quantity {
  settings: Record<string, string>;
  cell: string;
}

export interface Question {
  id: string;
  experiment: string;
  src: string | null;
  /** One for each option, or else the one whose number is asked for. */
  quantities: Quantity[];
  /** Present if there are options. */
  pick: "highest" | "lowest" | null;
  within: number;
  percent: boolean;
  decimals: number | undefined;
  points: number;
}

export interface Parts {
  /** The wording, and the list of options if there is one. */
  asking: Element[];
  options: Element[];
  solution: Element[];
}

export function partsOf(exercise: Element): Parts {
  const children = [...exercise.children];
  const list = children[1];
  const hasOptions =
    list?.matches("ul, ol") &&
    (exercise.hasAttribute("pick") || list.querySelector("[data-cell], [data-settings]"));
  const asking = children.splice(0, hasOptions ? 2 : 1);
  return { asking, options: [...(asking[1]?.children ?? [])], solution: children };
}

/** Throws an error that names the first mistake. */
export function readQuestion(exercise: Element): Question {
  const text = (name: string): string | null => exercise.getAttribute(name)?.trim() ?? null;
  const number = (name: string, allowed: string, pattern: RegExp): number | undefined => {
    const given = text(name);
    if (given === null) return undefined;
    demand(pattern.test(given), `"${name}" must be ${allowed}, not "${given}".`);
    return Number(given);
  };
  for (const name of exercise.getAttributeNames()) {
    demand(
      ATTRIBUTES.includes(name) || !isSetting(name),
      `An exercise has no attribute "${name}". It has ${ATTRIBUTES.join(", ")}. Write an experiment's settings as settings="rows=60&noise=1".`,
    );
  }
  const experiment = text("experiment");
  demand(experiment, '"experiment" is missing.');

  const { asking, options } = partsOf(exercise);
  const isLoose = (node: Node): boolean => node.nodeType === 3 && /\S/.test(`${node.nodeValue}`);
  demand(
    asking[0]?.matches(":not(ul, ol, [hidden])") && ![...exercise.childNodes].some(isLoose),
    "Start with the question in one <p> or <div>, and put the solution in another.",
  );
  const pick = text("pick");
  if (pick !== null || asking.length > 1) {
    demand(pick === "highest" || pick === "lowest", '"pick" must be highest or lowest.');
    demand(options.length > 1, '"pick" needs a list of two or more options after the question.');
    demand(text("within") === null, '"within" has no use with "pick".');
  }
  const quantities = (pick ? options : [null]).map((option, index) => {
    const cell = option?.getAttribute("data-cell")?.trim() ?? text("cell");
    const name = option ? `"data-cell" of option ${index + 1}` : '"cell"';
    demand(cell, `${name} is missing.`);
    demand(
      isCell(cell),
      `${name} must look like summary.nested, curve[value=15].cv or curve[highest cv].true, not "${cell}".`,
    );
    for (const own of option?.getAttributeNames() ?? []) {
      demand(!isSetting(own), `Option ${index + 1} has "${own}". Use data-cell and data-settings.`);
    }
    const query = `${text("settings") ?? ""}&${option?.getAttribute("data-settings") ?? ""}`;
    const pairs = [...new URLSearchParams(query.replaceAll("+", "%2B"))];
    return { cell, settings: Object.fromEntries(pairs.map(([key, own]) => [key.trim(), own])) };
  });
  demand(
    new Set(quantities.map((quantity) => JSON.stringify(quantity))).size === quantities.length,
    'Two options have the same "data-cell" and "data-settings".',
  );

  const within = number("within", "a number from 0, such as 0.005", /^\d*\.?\d+(e-?\d+)?$/);
  const percent = (text("percent") ?? "false") !== "false";
  demand(pick || within !== undefined, '"within" is missing. Write 0 for an exact answer.');
  demand(
    !percent || (within ?? 0) < 0.25,
    `"within" is a share, also with "percent": write 0.01 for one point, not ${within}.`,
  );
  return {
    id: exercise.id,
    experiment,
    src: text("src"),
    quantities,
    pick,
    within: within ?? 0,
    percent,
    decimals: number("decimals", "a whole number from 0 to 9", /^\d$/),
    points: number("points", "a number from 0, such as 2", /^\d*\.?\d+$/) ?? 1,
  };
}

export function demand(condition: unknown, mistake: string): asserts condition {
  if (!condition) throw new Error(mistake);
}
