// All of a widget's controls and presets, each in its place.

import { repeat } from "lit/directives/repeat.js";
import { html, nothing, type TemplateResult } from "lit/html.js";
import type { Preset, Setting } from "../../core.ts";
import type { Context } from "../context.ts";
import { icon } from "../icons.ts";
import { same } from "../model.ts";
import {
  choiceControl,
  choicesControl,
  nameControl,
  namesControl,
  toggleControl,
} from "./choices.ts";
import { type Field, field } from "./field.ts";
import { listControl, numberControl, seedControl } from "./numbers.ts";
import { playerControl } from "./player.ts";
import { spaceControl } from "./space.ts";

/** Characters. On a phone, a control with a longer label or option has a row to itself. */
const LONG_LABEL = 20;

export function controls(context: Context): TemplateResult {
  const { model, ui, hidden } = context;
  const shown = model.about.settings.filter((setting) => isShown(context, setting));
  const placed = (place: string): Setting[] =>
    shown.filter((setting) => setting.place === place && !isPlayer(setting));
  const more = hidden.has("more") ? [] : placed("more");
  const blamed = more.some((setting) => field(context, setting).invalid);
  const open = ui.isOn("more", blamed);
  const opener = html`<button
    class="quiet more" aria-expanded=${open} @click=${() => ui.set("more", !open)}
  >More settings${icon("down")}</button>`;
  const presets = hidden.has("presets") ? [] : model.about.presets;
  const bar = html`<div class="bar">
    ${presets.length > 0 ? presetRow(context, presets) : nothing}
    ${more.length > 0 ? opener : nothing}
  </div>`;
  return html`${grid(context, placed("main"))}
    ${presets.length + more.length > 0 ? bar : nothing}
    ${open ? grid(context, more) : nothing}`;
}

/** Apart from the rest, beside the words and figures that it steps through. */
export function player(context: Context): unknown {
  const { settings } = context.model.about;
  if (context.model.page?.prompt) return nothing;
  return grid(
    context,
    settings.filter((setting) => isPlayer(setting) && isShown(context, setting)),
  );
}

function isPlayer({ kind }: Setting): boolean {
  return kind.type === "step";
}

function isShown({ model, hidden }: Context, { name, place, onlyWith }: Setting): boolean {
  if (place === "nowhere" || hidden.has(name) || hidden.has("controls")) return false;
  return !model.hint(name)?.hidden && (!onlyWith || onlyWith[1].includes(model.text(onlyWith[0])));
}

function grid(context: Context, settings: Setting[]): unknown {
  if (settings.length === 0) return nothing;
  const one = (setting: Setting): TemplateResult => {
    const own = field(context, setting);
    const options = setting.kind.type === "choice" ? setting.kind.options : [];
    const words = [setting.label, ...options.map(([, text]) => text)];
    const wordy = words.some(({ length }) => length > LONG_LABEL) ? "wordy" : "";
    return html`<div class="control is-${setting.kind.type} ${wordy}" part="control">
      ${control(context, own)}<span id="${own.id}-help" hidden>${setting.help}</span>
    </div>`;
  };
  return html`<div class="controls" part="controls">
    ${repeat(settings, (setting) => setting.name, one)}
  </div>`;
}

function control(context: Context, own: Field): TemplateResult {
  const { kind } = own.setting;
  switch (kind.type) {
    case "number":
      return numberControl(own, kind.range);
    case "seed":
      return seedControl(own, kind.range);
    case "step":
      return playerControl(context, own, kind.range);
    case "numbers":
      return listControl(own);
    case "choice":
      return choiceControl(own, kind.options);
    case "choices":
      return choicesControl(own, kind.options);
    case "toggle":
      return toggleControl(own);
    case "name":
      return nameControl(own);
    case "names":
      return namesControl(own);
    case "space":
      return spaceControl(own);
  }
}

function presetRow({ model, ui }: Context, presets: Preset[]): TemplateResult {
  const button = ({ label, settings }: Preset): TemplateResult => {
    const given = model.preset(settings);
    const active = same(given, model.given);
    const press = (): void => {
      ui.pause();
      model.replace(active ? model.preset([]) : given);
    };
    return html`<button class="preset" aria-pressed=${active} @click=${press}>${label}</button>`;
  };
  return html`<div class="presets" part="presets" role="group" aria-label="Try this">
    <span class="small" aria-hidden="true">Try</span>${presets.map(button)}
  </div>`;
}
