// <overtune-widget>: its life in the host page, its attributes and its events.

import { experiments, run, type SettingValue, spell } from "../api.ts";
import { migrateLink, reason } from "../core.ts";
import { pool } from "../pool/pool.ts";
import { type Results, results } from "../results.ts";
import {
  dropImageRole,
  isSetting,
  isWording,
  readSettings,
  readWording,
  words,
  writeSettings,
} from "./attributes.ts";
import { fetchSource } from "./files.ts";
import { figuresByScene, strayWords } from "./hide-words.ts";
import { linkTo, TAG } from "./links.ts";
import { type Given, Model } from "./model.ts";
import { Presentation } from "./presentation.ts";
import { Screen } from "./screen.ts";

const api = { run, experiments };
export type Api = typeof api;

export class OvertuneWidget extends HTMLElement {
  /** How a second copy of the script finds the first, so that the page has one pool. */
  static readonly api: Api = api;

  readonly #screen = new Screen(
    this,
    () => this.#announce(),
    () => this.#present(),
  );
  readonly #attributes = new MutationObserver((records) => this.#attributesChanged(records));
  readonly #visibility = new IntersectionObserver(
    (entries) => entries.some((entry) => entry.isIntersecting) && this.#wake(),
    { rootMargin: "200px" },
  );
  #loaded = false;
  #model: Model | undefined;
  /** Settings that were assigned before there was a model to take them. */
  #assigned: Given | undefined;
  #reflected: Given | undefined;
  #seen = false;
  #parked: "running" | "idle" | undefined;
  /** The settings of the last result that was announced. */
  #announced: Given | undefined;
  #hasCheckedHide = false;

  constructor() {
    super();
    this.#attributes.observe(this, { attributes: true });
    // Assigned before this script had loaded, it would shadow the accessor.
    const early = Object.getOwnPropertyDescriptor(this, "settings");
    if (early && Reflect.deleteProperty(this, "settings")) this.settings = early.value;
  }

  /** The settings that have been given, as text. Assigning replaces them all but `scene`. */
  get settings(): Record<string, string> {
    this.#attributesChanged(this.#attributes.takeRecords());
    return Object.fromEntries(this.#model?.given ?? this.#assigned ?? readSettings(this));
  }

  set settings(settings: Record<string, SettingValue>) {
    this.#attributesChanged(this.#attributes.takeRecords());
    const given = new Map(spell(settings));
    const { scene } = this.settings;
    if (this.#model) this.#model.start = new Map(given);
    if (scene && !("scene" in (settings ?? {}))) given.set("scene", scene);
    if (this.#model) this.#model.replace(given);
    else this.#assigned = given;
  }

  /** What `Overtune.run` would give for these settings; null until the run is done. */
  get result(): Results | null {
    this.#attributesChanged(this.#attributes.takeRecords());
    return this.#model?.state === "done" ? results(this.#model.run) : null;
  }

  connectedCallback(): void {
    // Keeps reveal.js from taking a drag on a slider for a swipe between slides.
    this.toggleAttribute("data-prevent-swipe", true);
    dropImageRole(this);
    this.#screen.connect();
    this.#visibility.observe(this);
    if (!this.#seen && linkTo(this) && !location.hash) this.scrollIntoView();
    pool.load().then(
      () => {
        this.#loaded = true;
        if (this.#seen && !this.#model) this.#open(true);
      },
      (error: unknown) => this.#screen.refuse(reason(error)),
    );
  }

  disconnectedCallback(): void {
    this.#visibility.disconnect();
    this.#screen.disconnect();
    this.#parked ??= this.#model?.state === "running" ? "running" : "idle";
    this.#model?.run.stop();
  }

  #wake(): void {
    if (!this.isConnected) return;
    if (!this.#seen) pool.expectJob();
    this.#seen = true;
    if (!this.#model) this.#open(true);
    else if (this.#parked === "running") this.#model.proceed(false);
    this.#parked = undefined;
    this.#screen.update(true);
  }

  #open(followLink: boolean): void {
    if (!this.#loaded || !this.isConnected) return;
    this.#attributes.takeRecords();
    try {
      const name = this.getAttribute("experiment") ?? "";
      const model = new Model(name, (urgent) => this.#modelChanged(urgent));
      model.start = this.#assigned ?? readSettings(this);
      // embed.html hands on the settings of its own address, which may be in the older format.
      if (this.dataset.linkFormat === "1")
        model.start = new Map(migrateLink(name, [...model.start]));
      const link = followLink ? linkTo(this) : undefined;
      // Format 1 linked to everything at once.
      if (link?.format === "1" && !this.hasAttribute("layout"))
        this.setAttribute("layout", "sheet");
      model.given = link?.settings() ?? new Map(model.start);
      this.#model = model;
      this.#assigned = undefined;
      this.#present();
      if (this.hasAttribute("src")) this.#fetch(model);
      if (this.hasAttribute("new-rows")) this.#fetchNewRows(model);
      // The first view and the first paint both run cold, and together would make one long task.
      model.refresh();
    } catch (error) {
      this.#screen.refuse(reason(error));
    }
  }

  #present(): void {
    const model = this.#model;
    if (!model) return;
    const hidden = words(this.getAttribute("hide"));
    model.presentation = new Presentation(model.about, {
      layout: this.getAttribute("layout") ?? "",
      hidden,
      wording: readWording(this),
      pinned: this.hasAttribute("pinned") && this.getAttribute("pinned") !== "false",
      figures: figuresByScene(model.about, model.given, hidden),
      printing: this.#screen.printing,
      fullScreen: this.matches(":fullscreen"),
    });
    this.#screen.show(model);
  }

  #fetch(model: Model): void {
    const src = this.getAttribute("src");
    void model.files.loadAuthors(async () => {
      if (src === null) return undefined;
      if (model.about.readsFile) return fetchSource(src);
      throw new Error(`"src" has no use here: "${model.about.name}" reads no file.`);
    });
  }

  #fetchNewRows(model: Model): void {
    const url = this.getAttribute("new-rows");
    void model.files.loadNewRows(async () =>
      url === null ? undefined : fetchSource(url, "new-rows"),
    );
  }

  #attributesChanged(records: MutationRecord[]): void {
    const names = new Set(records.map((record) => record.attributeName ?? ""));
    const model = this.#model;
    if (names.has("experiment") && this.#seen) {
      // What the reader did to the last experiment means nothing to the next.
      const stale = model?.about.settings
        .map(({ name }) => name)
        .filter((name) => !names.has(name));
      if (model) writeSettings(this, stale ?? [], model.start);
      model?.free();
      this.#model = undefined;
      this.#open(false);
      return;
    }
    const settings = [...names].filter(isSetting);
    for (const given of model ? [model.start, model.given] : [this.#assigned]) {
      for (const name of settings) {
        const text = this.getAttribute(name);
        if (text === null) given?.delete(name);
        else given?.set(name, text);
      }
    }
    if (!model) return;
    if (names.has("hide")) this.#hasCheckedHide = false;
    if (settings.length > 0) model.replace(new Map(model.given));
    const presents = (name: string): boolean =>
      /^(hide|layout|pinned)$/.test(name) || isWording(name);
    if ([...names].some(presents)) this.#present();
    if (names.has("src")) this.#fetch(model);
    if (names.has("new-rows")) this.#fetchNewRows(model);
  }

  #modelChanged(urgent: boolean): void {
    const model = this.#model;
    if (!model) return;
    if (model.given !== this.#reflected) {
      this.#reflected = model.given;
      const declared = model.about.settings.map((setting) => setting.name);
      writeSettings(this, declared, model.given);
      this.#attributes.takeRecords();
    }
    if (model.state === "running") this.#screen.setState("running");
    this.#screen.update(urgent);
  }

  /** After each frame. */
  #announce(): void {
    const model = this.#model;
    if (model?.state !== "done") return;
    // While a guess is awaited, the page has no tables.
    if (!this.#hasCheckedHide && !model.page?.prompt) {
      this.#hasCheckedHide = true;
      for (const word of strayWords(model)) {
        console.warn(`Overtune: "hide" names "${word}", which is not part of this widget.`, this);
      }
    }
    if (model.given === this.#announced) return;
    this.#announced = model.given;
    this.dispatchEvent(new Event("overtune-result", { bubbles: true, composed: true }));
  }
}

/** Defines the element unless another copy of the script has, and gives the API that goes with it. */
export function define(): Api {
  if (!customElements.get(TAG)) customElements.define(TAG, OvertuneWidget);
  return (customElements.get(TAG) as typeof OvertuneWidget).api;
}

declare global {
  interface HTMLElementTagNameMap {
    "overtune-widget": OvertuneWidget;
  }
}
