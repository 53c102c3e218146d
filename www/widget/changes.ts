// What a reader's action makes of the given settings. These functions change nothing themselves.

import type { Preset, SceneInfo } from "../core.ts";
import type { Given, Model, Patch } from "./model.ts";

/** They say where the reader is and what they expect, and change no result. */
const POSITION = ["scene", "step", "predict", "guess", "guess-for", "revealed"];

export function same(one: Given, other: Given): boolean {
  return one.size === other.size && [...one].every(([name, text]) => other.get(name) === text);
}

/** The scene's own settings, if they are in force. They are for simulated rows, not for a table. */
export function ownSettings(model: Model, scene: SceneInfo | undefined, given: Given): Given {
  const own = model.source || model.loading ? [] : (scene?.settings ?? []);
  return new Map(own.some(([name]) => given.has(name)) ? [] : own);
}

/** With the scene's own settings written out, so that the result is that of the picture. */
function adopted(model: Model): Given {
  return new Map([...ownSettings(model, model.scene, model.given), ...model.given]);
}

export function patched(model: Model, patch: Patch): Given {
  const changes = [...patch].filter(([name, text]) => text !== model.text(name) || text === "");
  const scene = model.about.scenes.find(({ name }) => name === new Map(changes).get("scene"));
  const movesOnly = changes.every(([name]) => POSITION.includes(name));
  const given = scene ? onScene(model, scene) : movesOnly ? new Map(model.given) : adopted(model);
  // A guess from the page or from an old link names no question, and answers the one on show.
  const question = model.page?.question;
  if (question && given.has("guess") && !given.has("guess-for")) given.set("guess-for", question);
  for (const [name] of changes) {
    for (const other of model.setting(name)?.resets ?? []) given.delete(other);
  }
  for (const [name, text] of changes) {
    if (text === "") given.delete(name);
    else given.set(name, text);
  }
  return given;
}

/** What either scene sets for itself goes back to the author's value. The reader's other changes stay. */
function onScene(model: Model, scene: SceneInfo): Given {
  if (!model.scene || model.scene.name === scene.name) return new Map(model.given);
  const names = [...model.scene.settings, ...scene.settings].map(([name]) => name);
  const given = restored(model, model.given, names);
  given.delete("step");
  return given;
}

function restored({ start }: Model, from: Given, names: string[]): Given {
  const given = new Map(from);
  for (const name of names) {
    const text = start.get(name);
    if (text === undefined) given.delete(name);
    else given.set(name, text);
  }
  return given;
}

/** A preset may lead to a scene, and stays on when the reader leaves it. */
function subject({ settings }: Preset): [string, string][] {
  return settings.filter(([name]) => !POSITION.includes(name));
}

export function isActive(model: Model, preset: Preset): boolean {
  const own = subject(preset);
  return own.length > 0 && own.every(([name, text]) => model.given.get(name) === text);
}

/** Switches a preset on or off. Any other that is on is undone, and nothing else changes. */
export function withPreset(model: Model, preset: Preset): Given {
  const active = model.about.presets.filter((other) => isActive(model, other));
  const names = active.flatMap(subject).map(([name]) => name);
  if (active.includes(preset)) return restored(model, patched(model, []), names);
  const moves = preset.settings.filter(([name]) => POSITION.includes(name));
  const given = restored(model, patched(model, moves), names);
  for (const [name, text] of subject(preset)) {
    const resets = text === model.text(name) ? [] : (model.setting(name)?.resets ?? []);
    for (const other of resets) given.delete(other);
  }
  const scene =
    model.scene && model.presentation.scene({ ...model.values, ...Object.fromEntries(moves) });
  return new Map([...ownSettings(model, scene, given), ...given, ...preset.settings]);
}

/** The presets that leave alone all that the author has fixed, by hiding or by pinning. */
export function offeredPresets(model: Model): Preset[] {
  const { about, presentation, start, values } = model;
  const isFixed = ([name, text]: [string, string]): boolean => {
    if (name === "scene") return !presentation.reachable(values).some((own) => own.name === text);
    if (model.source && model.hint(name)?.hidden) return true;
    const groups = model.setting(name)?.place === "more" ? ["controls", "more"] : ["controls"];
    const isInHiddenGroup = groups.some((word) => presentation.hidden.has(word));
    return presentation.hidesControl(name) || (isInHiddenGroup && start.has(name));
  };
  return about.presets.filter(({ settings }) => !settings.some(isFixed));
}
