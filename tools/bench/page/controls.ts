// The controls that a scene shows, found as a reader finds them: on the screen.

import type { Widget } from "./widget.ts";

export interface Control {
  name: string;
  /** Each turn leads to another value, so that no move finds the outcomes of an earlier one. */
  move(turn: number): void;
}

/** Where each turn puts a slider, as a share of its length away from where it is. */
const STRIDES = [0.25, -0.15];

/** A table's header has the same menus for every column, so the first stands for them all. */
export function controls(shown: Widget): Control[] {
  const parts = ".stage :is(.control, .menu, .player, .buttons, thead td:first-child)";
  const all = [...(shown.element.shadowRoot?.querySelectorAll(parts) ?? [])];
  return all.flatMap((part) => slider(part) ?? choice(part) ?? menu(part) ?? []);
}

function slider(part: Element): Control | undefined {
  const input = part.querySelector<HTMLInputElement>("[type=range]");
  if (!input) return undefined;
  const move = (turn: number): void => {
    const [low, high, step] = [Number(input.min), Number(input.max), Number(input.step)];
    const share = STRIDES[turn] ?? 0;
    const stride = Math.sign(share) * Math.max(step, Math.abs(share) * (high - low));
    const to = input.valueAsNumber + stride;
    input.valueAsNumber = low <= to && to <= high ? to : to - 2 * stride;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  };
  return { name: input.ariaLabel ?? "", move };
}

function choice(part: Element): Control | undefined {
  const offered = "[type=radio]:not(:checked), [type=checkbox], button:not([aria-pressed=true])";
  const options = [...part.querySelectorAll<HTMLElement>(offered)];
  if (options.length === 0) return undefined;
  const name = part.ariaLabel ?? (part.querySelector(".head") ?? part).textContent.trim();
  return { name, move: (turn) => options[turn % options.length]?.click() };
}

function menu(part: Element): Control | undefined {
  const select = part.querySelector<HTMLSelectElement>("select:enabled");
  if (!select) return undefined;
  const move = (turn: number): void => {
    select.selectedIndex =
      (select.selectedIndex + 1 + (turn % (select.length - 1))) % select.length;
    select.dispatchEvent(new Event("change", { bubbles: true }));
  };
  return { name: select.ariaLabel ?? select.labels[0]?.textContent.trim() ?? "", move };
}
