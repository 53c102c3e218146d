// How the author wants a widget shown: its layout, what is left out, and which scenes remain.

import type { About, SceneInfo, Showing } from "../core.ts";

export const LAYOUTS = ["stage", "slide", "sheet"] as const;
export type Layout = (typeof LAYOUTS)[number];

export class Presentation {
  readonly hidden: Set<string>;
  readonly pinned: boolean;
  readonly #about: About;
  readonly #layout: Layout;

  constructor(about: About, layout: Layout, hidden: string[], pinned: boolean) {
    this.#about = about;
    this.#layout = layout;
    this.hidden = new Set(hidden);
    this.pinned = pinned;
  }

  /** With no scene to put on a stage, what is left is a sheet. */
  get layout(): Layout {
    return this.scenes.length > 0 ? this.#layout : "sheet";
  }

  get scenes(): SceneInfo[] {
    return this.#about.scenes.filter(({ name }) => !this.hidesFigure(name));
  }

  hidesControl(name: string): boolean {
    return this.hidden.has(name) || this.hidden.has(`${name}-control`);
  }

  /** A bare word that is also a setting's name means the control alone. */
  hidesFigure(id: string): boolean {
    const isSetting = this.#about.settings.some(({ name }) => name === id);
    return this.hidden.has(`${id}-figure`) || (this.hidden.has(id) && !isSetting);
  }

  get hiddenFigures(): string[] {
    const ids = [...this.hidden].map((word) => word.replace(/-figure$/, ""));
    return ids.filter((id) => this.hidesFigure(id));
  }

  /** The scene that these settings put on the stage. */
  scene(values: Record<string, string>): SceneInfo | undefined {
    const { scenes } = this;
    const asking = values.predict === "true" ? scenes.find(({ asks }) => asks) : undefined;
    return scenes.find(({ name }) => name === values.scene) ?? asking ?? scenes[0];
  }

  /** The scenes that the reader can reach. */
  reachable(values: Record<string, string>): SceneInfo[] {
    const current = this.scene(values);
    return this.pinned && current ? [current] : this.scenes;
  }

  showing(values: Record<string, string>): Showing {
    const sheet = this.layout === "sheet";
    const scenes = sheet ? this.reachable(values) : [this.scene(values)];
    return { scenes: scenes.flatMap((scene) => scene?.name ?? []), sheet };
  }
}
