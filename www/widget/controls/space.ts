// Edits a search space: scikit-learn's `param_grid`, or a list of them. The core checks the result.
// Where the learner can change, each name starts with its learner, as in `svc__C`.

import { html, nothing, type TemplateResult } from "lit/html.js";
import { iconButton } from "../icons.ts";
import { type Axis, axisControl } from "./axis.ts";
import { addMenu, group, type Options } from "./choices.ts";
import type { Field } from "./field.ts";
import { readings } from "./values.ts";

type Grid = Record<string, Axis>;
/** Each learner's sub-grids, with bare names. Without prefixes, the only learner is "". */
type Space = Map<string, Grid[]>;

/** `learners` has the word and the label of every learner, whether or not it is being run. */
export function spaceControl(field: Field, learners: Options): TemplateResult {
  const parameters = field.hint?.parameters ?? [];
  const running = [...new Set(parameters.map(({ name }) => split(name)[0]))];
  const find = (learner: string, name: string) =>
    parameters.find((own) => own.name === join(learner, name));
  /** A prefix that is no learner's is a pipeline's step, as in `clf__C`. */
  const owners = (prefix: string, grid: Grid): string[] => {
    if (learners.some(([word]) => word === prefix) && !running.includes("")) return [prefix];
    const able = running.filter((own) => Object.keys(grid).every((name) => find(own, name)));
    return able.length > 0 ? able : running.slice(0, 1);
  };
  const usual = readSpace(field.hint?.automatic ?? "", owners);
  // The grids of a learner that is not being run are not shown, but they are kept.
  const space: Space = new Map([...usual, ...readSpace(field.text, owners)]);

  const section = (learner: string): TemplateResult => {
    const grids = space.get(learner) ?? [{}];
    const write = (next: Grid[]): void => field.set(spell(new Map(space).set(learner, next)));
    const label = running.length > 1 ? learners.find(([word]) => word === learner)?.[1] : undefined;
    const of = label ? ` for ${label}` : "";

    const subGrid = (grid: Grid, index: number): TemplateResult => {
      const several = grids.length > 1;
      const where = (several ? ` in sub-grid ${index + 1}` : "") + of;
      const put = (name: string, axis: Axis | undefined): void => {
        // JSON leaves out what is undefined.
        write(grids.with(index, { ...grid, [name]: axis as Axis }));
      };
      const add = (name: string): void => {
        const known = usual.get(learner)?.find((other) => name in other)?.[name];
        put(name, known ?? readings(find(learner, name)?.usual ?? "")[0]);
      };
      // A grid with no names could not say whose it is.
      const isLast = learner !== "" && Object.keys(grid).length === 1;
      const rows = Object.entries(grid).map(
        ([name, axis]) => html`<div class="axis">
          <code>${name}</code>
          ${axisControl(name + where, axis, find(learner, name), (next) => put(name, next))}
          ${isLast ? nothing : iconButton("remove", `Remove ${name}${where}`, () => put(name, undefined))}
        </div>`,
      );
      const unused = parameters
        .map(({ name }) => split(name))
        .flatMap(([owner, name]) => (owner === learner && !(name in grid) ? [name] : []));
      const quiet = (text: string, next: Grid[]): TemplateResult =>
        html`<button class="quiet" aria-label=${text + of} @click=${() => write(next)}>${text}</button>`;
      return html`<div class="sub-grid">
        ${label && index === 0 ? html`<b>${label}</b>` : nothing} ${rows}
        <div class="row">
          ${unused.length > 0 ? addMenu(`Add a parameter${where}`, "Add a parameter…", unused, add) : nothing}
          ${several ? quiet(`Remove sub-grid ${index + 1}`, grids.toSpliced(index, 1)) : nothing}
          ${index === grids.length - 1 ? quiet("Add a sub-grid", [...grids, grid]) : nothing}
        </div>
      </div>`;
    };
    return html`${grids.map(subGrid)}`;
  };
  const reset = html`<button class="quiet" @click=${() => field.set("")}>Use the default</button>`;
  return group(field, html`${running.map(section)}${field.text ? reset : nothing}`);
}

function split(name: string): [prefix: string, name: string] {
  const parts = name.split("__");
  return [parts.length > 1 ? (parts[0] ?? "") : "", parts.at(-1) ?? ""];
}

function join(learner: string, name: string): string {
  return learner ? `${learner}__${name}` : name;
}

/** Empty, if the text is too far from a space to be shown as one. */
function readSpace(text: string, owners: (prefix: string, grid: Grid) => string[]): Space {
  const space: Space = new Map();
  for (const whole of readGrids(text)) {
    const parts = new Map<string, Grid>(Object.keys(whole).length > 0 ? [] : [["", {}]]);
    for (const [written, axis] of Object.entries(whole)) {
      const [prefix, name] = split(written);
      parts.set(prefix, { ...parts.get(prefix), [name]: axis });
    }
    for (const [prefix, grid] of parts) {
      for (const owner of owners(prefix, grid))
        space.set(owner, [...(space.get(owner) ?? []), grid]);
    }
  }
  return space;
}

function readGrids(text: string): Grid[] {
  const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;
  try {
    const grids: unknown[] = [JSON.parse(text)].flat();
    const fits = grids.every((grid) => isObject(grid) && Object.values(grid).every(isObject));
    return fits ? (grids as Grid[]) : [];
  } catch {
    return [];
  }
}

/** The learners' first sub-grids share one object, their second ones the next, and so on. */
function spell(space: Space): string {
  const objects: Grid[] = [];
  for (const [learner, grids] of space) {
    for (const [index, grid] of grids.entries()) {
      const named = Object.entries(grid).map(([name, axis]) => [join(learner, name), axis]);
      objects[index] = { ...objects[index], ...Object.fromEntries(named) };
    }
  }
  return JSON.stringify(objects.length > 1 ? objects : objects[0]);
}
