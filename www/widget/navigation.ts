// Moving through steps and scenes, by button, by Play and by a presenter's clicker.

import type { Action, SceneInfo, Steps } from "../core.ts";
import type { Context } from "./context.ts";
import type { Model, Patch } from "./model.ts";

/** Milliseconds between looks at a step whose picture has not arrived. */
const POLL = 100;

export function neighbour(model: Model, offset: number): SceneInfo | undefined {
  const scenes = model.presentation.reachable(model.values);
  return scenes[scenes.findIndex(({ name }) => name === model.scene?.name) + offset];
}

/** The first scene of each section. Without sections, each scene is one. */
export function sections(model: Model): SceneInfo[] {
  const scenes = model.presentation.reachable(model.values);
  return scenes.filter(({ section }, at) => !section || section !== scenes[at - 1]?.section);
}

/** Where Next and Back lead. */
export function neighbourSection(model: Model, offset: number): SceneInfo | undefined {
  const section = model.scene?.section;
  if (!section || model.presentation.layout === "slide") return neighbour(model, offset);
  const all = sections(model);
  return all[all.findIndex((scene) => scene.section === section) + offset];
}

/** Presses a button that Rust has described. */
export function act({ model }: Context, id: string, { patch, runs }: Action): void {
  model.change(fromPicture(model, id, patch));
  if (runs) model.proceed(true);
}

/** Starts the work that waits for Run, and goes to where it is shown. */
export function start(context: Context): void {
  const { model } = context;
  const shown = model.presentation.reachable(model.values).find(({ needsRun }) => needsRun);
  if (shown && model.scene && !model.scene.needsRun) go(context, toScene(shown));
  model.proceed(true);
}

export function go({ host, model, ui }: Context, patch: Patch): void {
  ui.pause();
  // A section can be taller than a phone, and the next one's title would be out of sight.
  const leavesSection = model.scene?.section && new Map(patch).has("scene");
  if (leavesSection && host.getBoundingClientRect().top < 0) host.scrollIntoView();
  model.change(patch);
}

export function toScene({ name }: SceneInfo): Patch {
  return [
    ["scene", name],
    ["step", ""],
  ];
}

/** A change made in one picture. On a sheet, a step has to say which scene it belongs to. */
export function fromPicture({ scene }: Model, id: string, patch: Patch): Patch {
  const needsScene = !scene && new Map(patch).has("step");
  return needsScene ? new Map([["scene", id], ...patch]) : patch;
}

export function toStep(model: Model, id: string, step: number): Patch {
  return fromPicture(model, id, [["step", String(step)]]);
}

/** Counts from the last step that was asked for, so that quick presses all count. */
export function stepsOf(model: Model, id: string | undefined): Steps | undefined {
  const steps = model.page?.pictures.find((picture) => picture.id === id)?.steps;
  const asked = model.scene && model.given.has("step") ? Number(model.values.step) : steps?.at;
  return steps && { ...steps, at: Math.min(steps.last, asked ?? 0) };
}

/** One step, or else one scene, forward or back. Nothing if there is none. */
export function move(model: Model, direction: 1 | -1): Patch | undefined {
  if (model.page?.prompt && direction > 0) return [["revealed", "true"]];
  const { at = 0, last = 0 } = (!model.page?.prompt && stepsOf(model, model.scene?.name)) || {};
  const step = String(at + direction);
  // The main button may change settings with the step, and a clicker must show the same picture.
  const pressed = model.page?.pictures[0]?.primary?.patch;
  if (direction > 0 && pressed && new Map(pressed).get("step") === step) return pressed;
  if (at + direction >= 0 && at + direction <= last) return [["step", step]];
  const scene = neighbour(model, direction);
  return scene && toScene(scene);
}

export interface Forward {
  label: string;
  patch: Patch;
  /** It is the thing to press now. */
  leads: boolean;
  next?: SceneInfo;
  runs?: boolean;
}

/** What a stage's main button does. */
export function forward(model: Model): Forward | undefined {
  const head = model.page?.pictures[0];
  if (!head) return undefined;
  if (model.page?.prompt) return { label: "Reveal", patch: [["revealed", "true"]], leads: true };
  if (head.primary) return { ...head.primary, leads: !model.sceneAwaitsRun };
  if (model.presentation.hidden.has("navigation")) return undefined;
  const hasPlayer = head.steps.seconds !== undefined;
  const next = neighbourSection(model, 1);
  // Run takes its place, or else the buttons that settle a problem.
  if ((model.awaitsRun || model.state === "error") && (next ?? model.scene)?.needsRun)
    return undefined;
  // The remedy of a measured finding comes before the next scene.
  const hasRemedy = head.panel.findings.some(({ stats }) => stats.length > 0);
  const isPlayed = !hasPlayer || head.steps.at === head.steps.last;
  const leads = !hasRemedy && !model.sceneAwaitsRun && isPlayed;
  if (next) return { label: "Next", patch: toScene(next), leads, next };
  const [first, second] = model.presentation.reachable(model.values);
  const canRepeat = first && (second || (head.steps.last > 0 && !hasPlayer));
  return canRepeat ? { label: "Start again", patch: toScene(first), leads: false } : undefined;
}

/** Plays a scene to its last step, from its first if it is there already. */
export function play({ model, ui }: Context, id: string): void {
  const advance = (): void => {
    const { at = 0, last = 0 } = stepsOf(model, id) ?? {};
    model.change(toStep(model, id, at < last ? at + 1 : 0));
    if (at + 1 === last || last === 0) ui.pause();
    else ui.player = setTimeout(wait, POLL);
  };
  const wait = (): void => {
    const seconds = stepsOf(model, id)?.seconds;
    if (seconds === undefined || model.problem) ui.pause();
    else if (model.stale) ui.player = setTimeout(wait, POLL);
    else ui.player = setTimeout(advance, 1000 * seconds - POLL);
  };
  advance();
}

const CLICKER: Record<string, 1 | -1> = {
  PageDown: 1,
  ArrowRight: 1,
  " ": 1,
  PageUp: -1,
  ArrowLeft: -1,
};

/** A slide takes a clicker's keys while it has somewhere to go, and then leaves them to the deck. */
export function clicker(context: Context, event: KeyboardEvent): void {
  const { host, model } = context;
  const direction = CLICKER[event.key];
  const hasModifier = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (!direction || hasModifier || model.presentation.layout !== "slide") return;
  const target = event.composedPath()[0] as Element;
  const typing = "input, select, textarea, [contenteditable], [role=application]";
  const keeps = event.key === " " ? `${typing}, button, summary` : typing;
  // On a slide, Page Up and Page Down are the clicker's even while a control has the focus.
  const isOwnPageKey = event.key.startsWith("Page") && event.composedPath().includes(host);
  if (!isOwnPageKey && target.matches?.(keeps)) return;

  const { left, top, width, height } = host.getBoundingClientRect();
  const root = host.getRootNode() as Document | ShadowRoot;
  if (root.elementFromPoint(left + width / 2, top + height / 2) !== host) return;
  model.catchUp();
  const patch = move(model, direction);
  if (patch || (isOwnPageKey && target.matches(typing))) event.preventDefault();
  if (!patch) return;
  event.stopImmediatePropagation();
  go(context, patch);
}
