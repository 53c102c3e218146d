// How the author wants a widget shown: its layout, what is left out, and which scenes remain.

import type { About, SceneInfo, Showing } from "../core.ts";
import { wordingProblem } from "./attributes.ts";

const LAYOUTS = ["stage", "slide", "sheet"] as const;
export type Layout = (typeof LAYOUTS)[number];

export interface Wishes {
  /** As the author wrote it. */
  layout?: string;
  hidden?: string[];
  pinned?: boolean;
  /** The attributes that replace captions and questions. */
  wording?: [string, string][];
  /** The ids of each scene's figures, where they are known. */
  figures?: Map<string, string[]>;
  printing?: boolean;
  fullScreen?: boolean;
}

export class Presentation {
  readonly hidden: Set<string>;
  readonly pinned: boolean;
  readonly wording: [string, string][];
  readonly figures: Map<string, string[]>;
  /** Why the layout or the wording is refused. */
  readonly problem: string | undefined;
  readonly #about: About;
  readonly #layout: Layout;

  constructor(about: About, wishes: Wishes = {}) {
    const asked = wishes.layout?.trim().toLowerCase() || "stage";
    const known = LAYOUTS.find((layout) => layout === asked);
    const own = known ?? "stage";
    const onPaper = own === "stage" && wishes.printing ? "sheet" : own;
    this.#about = about;
    this.#layout = wishes.fullScreen ? "slide" : onPaper;
    this.hidden = new Set(wishes.hidden);
    this.pinned = wishes.pinned ?? false;
    this.wording = wishes.wording ?? [];
    this.figures = wishes.figures ?? new Map();
    this.problem = known
      ? wordingProblem(about, this.wording)
      : `"layout" must be stage, slide or sheet, not "${asked.slice(0, 60)}".`;
  }

  /** With no scene to put on a stage, what is left is a sheet. */
  get layout(): Layout {
    return this.scenes.length > 0 ? this.#layout : "sheet";
  }

  /** Those that are not hidden, by their own name or by those of all their figures. */
  get scenes(): SceneInfo[] {
    return this.#about.scenes.filter(({ name }) => {
      const figures = this.figures.get(name) ?? [];
      const isEmpty = figures.length > 0 && figures.every((id) => this.hidesFigure(id));
      return !this.hidesFigure(name) && !isEmpty;
    });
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
