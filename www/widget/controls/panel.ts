// All of a widget's controls and presets, each in its place.

import { repeat } from "lit/directives/repeat.js";
import { html, nothing, type TemplateResult } from "lit/html.js";
import type { Preset, Setting } from "../../core.ts";
import { isActive, offeredPresets, withPreset } from "../changes.ts";
import type { Context } from "../context.ts";
import { icon } from "../icons.ts";
import {
  choiceControl,
  choicesControl,
  nameControl,
  namesControl,
  toggleControl,
} from "./choices.ts";
import { type Field, field } from "./field.ts";
import { listControl, numberControl, seedControl } from "./numbers.ts";
import { spaceControl } from "./space.ts";

/** Characters. On a phone, a control with a longer label or option has a row to itself. */
const LONG_LABEL = 20;

/** For a sheet. */
export function allControls(context: Context): TemplateResult {
  const { model, ui, hidden } = context;
  const placed = (place: string): Setting[] =>
    model.about.settings.filter((setting) => setting.place === place && isShown(context, setting));
  const more = hidden.has("more") ? [] : placed("more");
  const hasInvalid = more.some((setting) => field(context, setting).invalid);
  const open = ui.isOn("more", hasInvalid);
  const opener = html`<button
    class="quiet more" aria-expanded=${open} @click=${() => ui.set("more", !open)}
  >More settings${icon("down")}</button>`;
  return html`${grid(context, placed("main"))}
    <div class="bar">${presetRow(context)}${more.length > 0 ? opener : nothing}</div>
    ${open ? grid(context, more) : nothing}`;
}

/** The one or two under a scene's picture. A number is read there, not typed. */
export function sceneControls(context: Context): unknown {
  const { model } = context;
  const settings = (model.scene?.controls ?? []).flatMap((name) => model.setting(name) ?? []);
  return grid(
    context,
    settings.filter((setting) => isShown(context, setting)),
    true,
  );
}

/** All that a stage has no room for. */
export function otherControls(context: Context): TemplateResult {
  const { model, hidden } = context;
  const places = hidden.has("more") ? ["main"] : ["main", "more"];
  const settings = model.about.settings.filter(
    (setting) => places.includes(setting.place) && isShown(context, setting),
  );
  return html`<div class="bar">${presetRow(context)}</div>${grid(context, settings)}`;
}

function isShown({ model, hidden }: Context, { name, kind, onlyWith }: Setting): boolean {
  if (kind.type === "step" || model.presentation.hidesControl(name) || hidden.has("controls"))
    return false;
  return !model.hint(name)?.hidden && (!onlyWith || onlyWith[1].includes(model.text(onlyWith[0])));
}

function grid(context: Context, settings: Setting[], brief = false): unknown {
  if (settings.length === 0) return nothing;
  const one = (setting: Setting): TemplateResult => {
    const own = field(context, setting, brief);
    const options = setting.kind.type === "choice" ? setting.kind.options : [];
    const words = [own.label, ...options.map(([, text]) => text)];
    const wordy = words.some(({ length }) => length > LONG_LABEL) ? "wordy" : "";
    return html`<div class="control is-${setting.kind.type} ${wordy}" part="control">
      ${control(context, own)}<span id="${own.id}-help" hidden>${setting.help}</span>
    </div>`;
  };
  return html`<div class="controls" part="controls">
    ${repeat(settings, (setting) => setting.name, one)}
  </div>`;
}

function control({ model }: Context, own: Field): TemplateResult {
  const { kind } = own.setting;
  switch (kind.type) {
    case "number":
    case "step":
      return numberControl(own, kind.range);
    case "seed":
      return seedControl(own, kind.range);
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
    case "space": {
      const learner = model.setting("learner")?.kind;
      return spaceControl(own, learner && "options" in learner ? learner.options : []);
    }
  }
}

function presetRow({ model, hidden }: Context): unknown {
  const presets = hidden.has("presets") ? [] : offeredPresets(model);
  if (presets.length === 0) return nothing;
  const button = (preset: Preset): TemplateResult =>
    html`<button
      class="preset" aria-pressed=${isActive(model, preset)}
      @click=${() => model.replace(withPreset(model, preset))}
    >${preset.label}</button>`;
  return html`<div class="presets" part="presets" role="group" aria-label="Try this">
    <span class="small" aria-hidden="true">Try</span>${presets.map(button)}
  </div>`;
}
