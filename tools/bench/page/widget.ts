// Brings the product into the page, and works a widget as a reader would.

import type { SettingValue } from "../../../www/api.ts";
import type { OvertuneWidget } from "../../../www/widget/element.ts";
import { frame } from "./spies.ts";

export interface Job {
  experiment: string;
  settings?: Record<string, SettingValue>;
  /** The address of a table. */
  file?: string;
  /** The setting whose slider, under the first scene, is dragged. */
  slider?: string;
  /** The scene shows nothing until Run is pressed. */
  needsRun?: boolean;
}

/** Gives the time at which the script's last byte arrived. */
export async function loadScript(): Promise<number> {
  const script = Object.assign(document.createElement("script"), { src: "overtune.js" });
  await new Promise((loaded) => document.head.appendChild(script).addEventListener("load", loaded));
  const [entry] = performance.getEntriesByName(script.src) as PerformanceResourceTiming[];
  return entry?.responseEnd ?? Number.NaN;
}

/** Leaves the core loaded, with nothing run and no plain worker started. */
export async function loadCore(): Promise<void> {
  await loadScript();
  await window.Overtune.experiments();
}

export class Widget {
  readonly element = document.createElement("overtune-widget") as OvertuneWidget;

  constructor({ experiment, settings = {}, file }: Job) {
    for (const [name, value] of Object.entries({ experiment, src: file, ...settings })) {
      const text = typeof value === "object" ? JSON.stringify(value) : `${value}`;
      if (value !== undefined) this.element.setAttribute(name, text);
    }
    document.body.append(this.element);
  }

  get state(): string | undefined {
    const { state } = this.element.dataset;
    if (state === "error") throw new Error(this.find(".message")?.textContent);
    return state;
  }

  get percent(): number {
    // A stage has no progress bar once its own scene is whole.
    const isWhole = this.state === "done" || this.find(".stage:has(canvas) [aria-busy=false]");
    return isWhole ? 100 : Number(this.find("[role=progressbar]")?.ariaValueNow ?? 0);
  }

  find<Found extends HTMLElement>(selector: string): Found | undefined {
    return this.element.shadowRoot?.querySelector<Found>(selector) ?? undefined;
  }

  /** Run or Stop, whichever is on offer. */
  press(): void {
    this.find(".status button")?.click();
  }

  /** Presses Run whenever it is offered, and resolves once the result has been painted. */
  async finish(): Promise<void> {
    await new Promise<void>((resolve, reject) => {
      const changed = (): void => {
        try {
          if (this.state === "held") this.press();
          if (this.state === "done") resolve();
        } catch (error) {
          reject(error);
        }
      };
      new MutationObserver(changed).observe(this.element, { attributeFilter: ["data-state"] });
      changed();
    });
    await new Promise((painted) => setTimeout(painted));
  }

  /** Looks after every frame. */
  async until(reached: () => boolean): Promise<void> {
    while (this.state === undefined || !reached()) await frame();
  }
}
