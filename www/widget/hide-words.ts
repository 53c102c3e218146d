// What the words of the `hide` attribute can name.

import { type About, Lab } from "../core.ts";
import type { Given, Model } from "./model.ts";

/** Those that the Embed panel offers, besides settings, scenes and figures. */
export const PARTS = [
  ...["title", "takeaway", "controls", "navigation", "present", "details"],
  ...["presets", "stats", "notes", "tables", "toolbar"],
];

const OTHER_PARTS = ["more", "file", "python", "download", "link", "embed", "reset"];

function namesNoFigure({ settings }: About, word: string): boolean {
  const isControl = settings.some(({ name }) => word === name || word === `${name}-control`);
  return isControl || PARTS.includes(word) || OTHER_PARTS.includes(word) || word.endsWith("-table");
}

/**
 * The ids of each scene's figures at its first and last step, if a word may name one. A widget
 * has only the scene on its stage, so they come from a lab of their own, which runs no task.
 */
export function figuresByScene(about: About, given: Given, words: string[]): Map<string, string[]> {
  const figures = new Map<string, string[]>();
  if (about.scenes.length === 0 || words.every((word) => namesNoFigure(about, word)))
    return figures;
  const settings = [...given].filter(([name]) => name !== "predict" && name !== "step");
  const lab = new Lab(about.name);
  for (const { name } of about.scenes) {
    try {
      lab.configure(settings);
      const ids = [false, true].flatMap((sheet) => {
        lab.present({ scenes: [name], sheet });
        lab.advance();
        return lab.show([]).pictures.flatMap((picture) => picture.figures.map(([id]) => id));
      });
      figures.set(name, ids);
    } catch (error) {
      // Settings that are refused get their message from the widget's own lab.
      if (error instanceof WebAssembly.RuntimeError) return figures;
    }
  }
  lab.free();
  return figures;
}

/** The words that name nothing at present. */
export function strayWords({ about, page, presentation }: Model): string[] {
  const figures = [
    ...about.scenes.map(({ name }) => name),
    ...[...presentation.figures.values()].flat(),
    ...(page?.pictures.flatMap((picture) => picture.figures.map(([id]) => id)) ?? []),
  ];
  const isKnown = (word: string): boolean =>
    word.endsWith("-table")
      ? (page?.tables.some(({ name }) => word === `${name}-table`) ?? false)
      : namesNoFigure(about, word) || figures.includes(word.replace(/-figure$/, ""));
  return [...presentation.hidden].filter((word) => !isKnown(word));
}
