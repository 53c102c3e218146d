// Edits a search space: scikit-learn's `param_grid`, or a list of them. The core checks the result.

import { html, nothing, type TemplateResult } from "lit/html.js";
import { iconButton } from "../icons.ts";
import { type Axis, axisControl } from "./axis.ts";
import { addMenu, group } from "./choices.ts";
import type { Field } from "./field.ts";
import { readings } from "./values.ts";

type Grid = Record<string, Axis>;

export function spaceControl(field: Field): TemplateResult {
  const parameters = field.hint?.parameters ?? [];
  const usual = readGrids(field.hint?.automatic ?? "") ?? [{}];
  const grids = readGrids(field.text) ?? usual;
  const write = (next: Grid[]): void => field.set(JSON.stringify(next.length > 1 ? next : next[0]));

  const subGrid = (grid: Grid, index: number): TemplateResult => {
    const several = grids.length > 1;
    const where = several ? ` in sub-grid ${index + 1}` : "";
    const put = (name: string, axis: Axis | undefined): void => {
      // JSON leaves out what is undefined.
      write(grids.with(index, { ...grid, [name]: axis as Axis }));
    };
    const add = (name: string): void => {
      const known = usual.find((other) => name in other)?.[name];
      const parameter = parameters.find((own) => own.name === name);
      put(name, known ?? readings(parameter?.usual ?? "")[0]);
    };
    const rows = Object.entries(grid).map(([name, axis]) => {
      const parameter = parameters.find((own) => own.name === name);
      return html`<div class="axis">
        <code>${name}</code>
        ${axisControl(name + where, axis, parameter, (next) => put(name, next))}
        ${iconButton("remove", `Remove ${name}${where}`, () => put(name, undefined))}
      </div>`;
    });
    const unused = parameters.map(({ name }) => name).filter((name) => !(name in grid));
    const remove = html`<button class="quiet" @click=${() => write(grids.toSpliced(index, 1))}>
      Remove sub-grid ${index + 1}
    </button>`;
    const whole = html`
      <button class="quiet" @click=${() => write([...grids, grid])}>Add a sub-grid</button>
      ${field.text && html`<button class="quiet" @click=${() => field.set("")}>Use the default</button>`}`;
    return html`<div class="sub-grid">
      ${rows}
      <div class="row">
        ${unused.length > 0 ? addMenu(`Add a parameter${where}`, "Add a parameter…", unused, add) : nothing}
        ${several ? remove : nothing} ${index === grids.length - 1 ? whole : nothing}
      </div>
    </div>`;
  };
  return group(field, html`${grids.map(subGrid)}`);
}

/** Nothing, if the text is too far from a space to be shown as one. */
function readGrids(text: string): Grid[] | undefined {
  const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;
  try {
    const grids: unknown[] = [JSON.parse(text)].flat();
    const fits = grids.every((grid) => isObject(grid) && Object.values(grid).every(isObject));
    return fits && grids.length > 0 ? (grids as Grid[]) : undefined;
  } catch {
    return undefined;
  }
}
