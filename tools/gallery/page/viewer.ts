// One widget in a page, moved from step to step by its attributes.

import type { OvertuneWidget } from "../../../www/widget/element.ts";

/** Null removes an attribute. */
export type Attributes = Record<string, string | number | null>;

export function frame(): Promise<number> {
  return new Promise(requestAnimationFrame);
}

export function widget(): OvertuneWidget {
  return document.querySelector("overtune-widget") as OvertuneWidget;
}

export function find<Found extends HTMLElement>(selector: string): Found | undefined {
  return widget().shadowRoot?.querySelector<Found>(selector) ?? undefined;
}

export function isMoving(): boolean {
  return widget().hasAttribute("data-moving");
}

/** A run that waits for its button is made first. */
export async function open(experiment: string, settings: Attributes = {}): Promise<void> {
  widget()?.remove();
  const element = document.createElement("overtune-widget");
  (document.querySelector("main") ?? document.body).append(element);
  await show({ experiment, "data-inspect": "", ...settings });
  if (!find(".sectioned")) return;
  while (widget().dataset.state === "running") await frame();
  find(".status button")?.click();
  await show({});
}

export function set(attributes: Attributes): void {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null) widget().removeAttribute(name);
    else widget().setAttribute(name, `${value}`);
  }
}

/** Resolves to the scene's last step once it has all of its outcomes, though it may still move. */
export async function show(attributes: Attributes): Promise<number> {
  set(attributes);
  // The widget asks for its frame when it has been told of the attributes.
  await Promise.resolve();
  do {
    await frame();
    if (widget().dataset.state === "error") throw new Error(find(".message")?.textContent.trim());
  } while (!find(".stage:not(.stale) [aria-busy=false]") || !find("canvas"));
  return Number(find("figure")?.dataset.lastStep);
}
