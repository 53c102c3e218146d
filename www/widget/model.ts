// A widget's state: what has been asked for, the run that answers it and the page on show.

import { type About, type Hint, type Page, reason, type SceneInfo, type Setting } from "../core.ts";
import { settingsOf } from "../results.ts";
import { Run } from "../run.ts";
import type { Sheet } from "../sheets.ts";
import { ownSettings, patched, same } from "./changes.ts";
import { Presentation } from "./presentation.ts";
import { type Source, UserFiles } from "./user-files.ts";

/** Settings by name, as text. */
export type Given = Map<string, string>;
/** An empty value unsets its setting. */
export type Patch = Iterable<readonly [string, string]>;

/** Milliseconds for which the last result stays up in place of a partial one, or an empty one. */
const LINGER = { partial: 200, empty: 700 };

export class Model {
  readonly about: About;
  readonly defaults: Record<string, string>;
  given: Given = new Map();
  /** The author's settings, to which Reset goes back. */
  start: Given = new Map();
  /** The last settings that were accepted, all of them, with any that the scene sets for itself. */
  values: Record<string, string>;
  readonly files: UserFiles;
  run: Run;
  page: Page | undefined;
  /** Whether `page` belongs to earlier settings. */
  stale = false;
  /** The last change came from a control that is being dragged, which the picture must not lag. */
  dragged = false;

  readonly #changed: (urgent: boolean) => void;
  #presentation: Presentation;
  #showsDetails = false;
  #refusal: string | undefined;
  /** Why a finished run has no result. */
  #noResult: string | undefined;
  #dirty = true;
  #fresh = false;
  /** Whether `page` lacks outcomes that its scenes need. */
  #isPartial = false;
  #changedAt = 0;

  constructor(experiment: string, changed: (urgent: boolean) => void) {
    this.#changed = changed;
    this.files = new UserFiles(this, () => changed(true));
    this.run = this.newRun([], experiment);
    this.about = this.run.lab.about();
    this.defaults = this.values = settingsOf(this.run.lab);
    this.#presentation = new Presentation(this.about);
  }

  get source(): Source | undefined {
    return this.files.table.source;
  }

  /** While a file is on its way, nothing starts. */
  get loading(): boolean {
    return this.files.table.isLoading || this.files.newRows.isLoading;
  }

  get presentation(): Presentation {
    return this.#presentation;
  }

  set presentation(presentation: Presentation) {
    this.#presentation = presentation;
    this.files.choices();
    this.replace(this.given);
  }

  get showsDetails(): boolean {
    return this.#showsDetails;
  }

  set showsDetails(shows: boolean) {
    this.#showsDetails = shows;
    if (shows && ownSettings(this, this.scene, this.given).size > 0) this.replace(this.given);
    else this.#changed(true);
  }

  /** The one on the stage. A sheet has none. */
  get scene(): SceneInfo | undefined {
    return this.presentation.layout === "sheet" ? undefined : this.presentation.scene(this.values);
  }

  get isComputingScene(): boolean {
    return this.state === "running" && !this.run.scenesDone;
  }

  /** Run is on offer from the start, while the table is still being read and checked. */
  get awaitsRun(): boolean {
    const isEarly = !this.run.started && this.about.scenes.some(({ needsRun }) => needsRun);
    return this.state === "held" || (this.state === "running" && isEarly);
  }

  /** The run is a long one, and without it the picture is not whole. */
  get sceneAwaitsRun(): boolean {
    return this.state === "held" && !this.run.scenesDone;
  }

  get problem(): string | undefined {
    const refusal = this.presentation.problem ?? this.#refusal ?? this.files.problem;
    return refusal ?? this.run.error?.message ?? this.#noResult;
  }

  get state(): Run["state"] {
    if (this.presentation.problem || this.#refusal || this.files.problem) return "error";
    if (this.#dirty || this.loading) return "running";
    return this.#noResult ? "error" : this.run.state;
  }

  /** The scene, and the given settings that bring back what it shows. */
  get changes(): [string, string][] {
    const own = this.about.scenes.flatMap(({ settings }) => settings.map(([name]) => name));
    const matters = ([name, text]: [string, string]): boolean =>
      this.given.has(name) && (text !== this.defaults[name] || own.includes(name));
    const scene: [string, string][] = this.scene ? [["scene", this.scene.name]] : [];
    return [...new Map([...scene, ...Object.entries(this.values).filter(matters)])];
  }

  setting(name: string): Setting | undefined {
    return this.about.settings.find((setting) => setting.name === name);
  }

  hint(name: string): Hint | undefined {
    return this.page?.hints.find((hint) => hint.setting === name);
  }

  /** What a control shows: a refused value stays there to be put right. */
  text(name: string): string {
    if (!this.#refusal) return this.values[name] ?? "";
    const bare = this.setting(name)?.kind.type === "toggle" ? "true" : "";
    return this.given.has(name) ? this.given.get(name) || bare : (this.defaults[name] ?? "");
  }

  /** The reader's change, with whatever it unsets. */
  change(patch: Patch, dragged = false): void {
    const given = patched(this, patch);
    if (same(given, this.given)) this.#changed(true);
    else this.replace(given, dragged);
  }

  /** Back to the author's settings, on the same scene. */
  reset(): void {
    const given = new Map(this.start);
    const first = this.presentation.scene(Object.fromEntries(given));
    if (this.scene && this.scene !== first) given.set("scene", this.scene.name).delete("step");
    this.replace(given);
  }

  replace(given: Given, dragged = false): void {
    this.given = given;
    this.dragged = dragged;
    if (this.run.error instanceof WebAssembly.RuntimeError) this.reopen();
    try {
      // A move to another scene must not start again what the reader has stopped.
      if (this.run.state === "stopped") this.run.lab.hold();
      this.run.lab.configure([...given]);
      this.values = settingsOf(this.run.lab);
      const own = ownSettings(this, this.scene, given);
      Object.assign(this.values, Object.fromEntries(own));
      // Details has the result, which must be that of the picture above it.
      if (this.#showsDetails && own.size > 0) {
        this.given = new Map([...own, ...given]);
        this.run.lab.configure([...this.given]);
      }
      this.#refusal = undefined;
      this.#dirty = true;
      this.#changedAt = performance.now();
    } catch (error) {
      this.#refusal = reason(error);
    }
    this.#changed(true);
  }

  /** Runs the work that waits for the Run button, or goes on after a stop. */
  proceed(release: boolean): void {
    if (release) this.run.lab.start();
    this.#dirty = true;
    this.#changed(true);
  }

  stop(): void {
    this.refresh();
    this.run.stop();
    this.#changed(true);
  }

  /** Takes the latest view now, so that a quick second press acts on what the first led to. */
  catchUp(): void {
    if (!this.#dirty && !this.#fresh) return;
    this.#changedAt = Number.NEGATIVE_INFINITY;
    this.refresh();
    this.#changed(true);
  }

  /**
   * Once a frame: starts on the latest settings, and takes the latest view if it is worth showing.
   * Returns whether a view is still being kept back.
   */
  refresh(): boolean {
    // A dragged control may move in every frame, and the picture follows it as outcomes allow.
    const hasCaughtUp = this.stale && this.#fresh && this.run.scenesDone && !this.problem;
    if (this.#dirty && this.dragged && hasCaughtUp) this.#takeView();
    if (this.#dirty && !this.loading && !this.files.problem) {
      this.#dirty = false;
      this.run.lab.reword(this.presentation.wording);
      this.run.lab.present(this.presentation.showing(this.values));
      const names = this.presentation.reachable(this.values).map(({ name }) => name);
      this.run.upcoming = this.scene ? names : [];
      if (!this.#refusal || this.page) this.run.resume();
    }
    const { run } = this;
    if (run.error instanceof WebAssembly.RuntimeError) this.page = undefined;
    if (run.error) this.#fresh = false;

    const patience =
      run.instant || this.page?.prompt ? 0 : run.hasOutcomes ? LINGER.partial : LINGER.empty;
    const early = performance.now() - this.#changedAt < patience;
    const keptBack = this.#fresh && this.page !== undefined && run.state === "running" && early;
    if (this.#fresh && !keptBack) this.#takeView();
    this.stale = keptBack || this.problem !== undefined;
    return keptBack;
  }

  #takeView(): void {
    const { run } = this;
    this.page = run.lab.show(this.presentation.hiddenFigures);
    this.#isPartial = !run.scenesDone;
    this.#noResult = run.state === "done" ? run.whyNoResult() : undefined;
    this.#fresh = false;
    // After this frame, since it may change the settings and so need another.
    queueMicrotask(() => this.files.viewed());
  }

  /** Forgets every outcome, as a new file or a fault in the core demands. */
  reopen(run: Run = this.newRun(this.files.table.sheets)): void {
    this.free();
    this.page = undefined;
    this.#fresh = false;
    this.run = run;
    run.setNewRows(this.files.newRows.sheets);
  }

  free(): void {
    this.run.free();
  }

  /** It is heard only while it is this model's run. */
  newRun(table: Sheet[], experiment: string = this.about.name): Run {
    const run: Run = new Run(experiment, table, () => {
      if (run !== this.run) return;
      this.#fresh = true;
      const completesScene = run.scenesDone && this.#isPartial;
      this.#changed(run.state !== "running" || this.stale || completesScene);
    });
    return run;
  }
}
