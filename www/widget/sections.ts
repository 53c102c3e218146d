// Named sections along the top of a stage, and the tabs of the section on show.

import { html, nothing } from "lit/html.js";
import type { Context } from "./context.ts";
import { go, sections, toScene } from "./navigation.ts";

function isNavigable({ model, hidden }: Context): boolean {
  return model.presentation.layout === "stage" && !hidden.has("navigation");
}

export function sectionBar(context: Context): unknown {
  const current = context.model.scene?.section;
  const all = sections(context.model);
  if (!current || all.length < 2 || !isNavigable(context)) return nothing;
  const buttons = all.map(
    (scene, at) => html`<button
      aria-current=${scene.section === current ? "step" : nothing}
      @click=${() => go(context, toScene(scene))}
    ><i>${at + 1}</i> ${scene.section}</button>`,
  );
  return html`<div class="sections" part="navigation" role="group" aria-label="Steps">${buttons}</div>`;
}

export function tabs(context: Context): unknown {
  const { presentation, values, scene: current } = context.model;
  const all = presentation.reachable(values).filter(({ section }) => section === current?.section);
  if (all.length < 2 || !isNavigable(context)) return nothing;
  const buttons = all.map(
    (scene) => html`<button
      aria-current=${scene === current ? "true" : nothing} @click=${() => go(context, toScene(scene))}
    >${scene.title}</button>`,
  );
  return html`<div class="tabs" part="navigation" role="group" aria-label=${current?.section}>${buttons}</div>`;
}
