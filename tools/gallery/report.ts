// The gallery's page.

import { SCREENS, type ScreenName } from "./screens.ts";

interface Still {
  file: string;
  step: number;
  screen: ScreenName;
  colorScheme: string;
  faults: string[];
}

export interface Entry {
  experiment: string;
  scene: string;
  title: string;
  lastStep: number;
  stills: Still[];
  /** Each shows the transition that leads to its step. */
  films: { file: string; step: number }[];
}

const STYLE = `
  body { margin: 1.5em; font: 15px system-ui; color: #1c2130; background: #e9e9e6 }
  nav a { margin-right: 1em }
  section { margin-top: 3em }
  h3 { margin: 1em 0 0.3em; font-size: 1em }
  .row { display: flex; gap: 8px; align-items: start; margin-bottom: 8px }
  figure { margin: 0; min-width: 0 }
  figure img { display: block; width: 100% }
  figcaption { color: #b00020 }
  .film img { display: block; max-width: 100%; background: #fbfaf6 }`;

function text(words: string): string {
  return words.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function still({ file, screen, colorScheme, faults }: Still): string {
  const { width, height } = SCREENS[screen];
  return `<figure style="flex: ${(100 * width) / height} 0">
    <a href="${file}"><img src="${file}" alt="${screen}, ${colorScheme}" loading="lazy"
      style="aspect-ratio: ${width} / ${height}"></a>
    <figcaption>${text(faults.join("; "))}</figcaption></figure>`;
}

function section({ experiment, scene, title, lastStep, stills, films }: Entry): string {
  const steps = [...Array(lastStep + 1).keys()].map((step) => {
    const film = films.find((own) => own.step === step);
    const rows = ["light", "dark"]
      .map((scheme) => stills.filter((own) => own.step === step && own.colorScheme === scheme))
      .map((row) => (row.length > 0 ? `<div class="row">${row.map(still).join("")}</div>` : ""));
    const strip = film && `<img src="${film.file}" alt="The transition" loading="lazy">`;
    return `<h3>Step ${step}</h3>${rows.join("")}<div class="film">${strip ?? "Nothing moves."}</div>`;
  });
  return `<section id="${experiment}-${scene}">
    <h2>${experiment} / ${scene}: ${text(title)}</h2>${steps.join("\n")}</section>`;
}

export function galleryPage(entries: Entry[]): string {
  const links = entries.map(({ experiment, scene, stills }) => {
    const mark = stills.some(({ faults }) => faults.length > 0) ? " (faults)" : "";
    return `<a href="#${experiment}-${scene}">${experiment}/${scene}${mark}</a>`;
  });
  return `<!doctype html><html lang="en"><meta charset="utf-8"><title>Overtune's scenes</title>
    <style>${STYLE}</style><h1>Overtune's scenes</h1>
    <nav>${links.join(" ")}</nav>${entries.map(section).join("\n")}`;
}
