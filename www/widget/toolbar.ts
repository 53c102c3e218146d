// Ways to take a result away: Python, files, a link and an embed snippet.

import { guard } from "lit/directives/guard.js";
import { html, nothing, type TemplateResult } from "lit/html.js";
import { reason } from "../core.ts";
import { SCRIPT_URL } from "../home.ts";
import type { Context } from "./context.ts";
import { chip } from "./controls/choices.ts";
import { rasterise, save, saveCsv } from "./files.ts";
import { PARTS } from "./hide-words.ts";
import { type Icon, icon } from "./icons.ts";
import { link, UNKNOWN_HOME } from "./links.ts";
import type { Model } from "./model.ts";
import type { Picture } from "./picture.ts";
import { iframeSnippet, scriptSnippet } from "./snippets.ts";
import { shownTables } from "./tables.ts";
import type { Source } from "./user-files.ts";

const LOCAL = /^file:|^https?:\/\/(localhost|127\.0\.0\.1)\b/;
const DEFAULT_HEIGHT = 1000;
const STAGE_HEIGHT = 680;

const DRAWERS: Record<string, (context: Context) => unknown> = {
  python,
  download: downloads,
  embed,
  link: (context) => code("Link", context.ui.link),
};

export function toolbar(context: Context): TemplateResult {
  const { ui, model, hidden } = context;
  const tool = (name: Icon, label: string, press?: (event: Event) => void): unknown => {
    if (hidden.has(name)) return nothing;
    const toggle = (): void => {
      ui.drawer = ui.drawer === name ? undefined : name;
      ui.update();
    };
    return html`<button
      class="quiet" aria-expanded=${press ? nothing : ui.drawer === name} @click=${press ?? toggle}
    >${icon(name)}${label}</button>`;
  };
  const reset = ({ currentTarget }: Event): void => {
    const element = currentTarget as Element;
    ui.anchor = { element, top: element.getBoundingClientRect().top };
    ui.pause();
    model.reset();
    context.host.dispatchEvent(new Event("overtune-reset", { bubbles: true, composed: true }));
  };
  const drawer = ui.drawer && DRAWERS[ui.drawer]?.(context);
  return html`<div class="toolbar" part="toolbar">
      ${tool("python", "Show the Python")} ${tool("download", "Download")}
      ${tool("link", "Copy link", () => copyLink(context))} ${tool("embed", "Embed")}
      <span class="notice small" role="status">${ui.notice}</span>
      ${tool("reset", "Reset", reset)}
    </div>
    ${drawer ? html`<div class="drawer" part="drawer">${drawer}</div>` : nothing}`;
}

/** The core never learns the file's name. */
export function script({ run, files }: Model): string {
  const named = (script: string, path: RegExp, source: Source | undefined): string =>
    source ? script.replace(path, () => JSON.stringify(source.name)) : script;
  const text = named(run.lab.python(), /"new\.(csv|xlsx)"/, files.newRows.source);
  return named(text, /"table\.(csv|xlsx)"/, files.table.source);
}

function python(context: Context): unknown {
  const { model } = context;
  return guard([model.page, model.values], () => {
    try {
      const text = script(model);
      const download = (): void => save(`${model.about.name}.py`, text, "text/x-python");
      return html`${code("Python script", text)}
        <div class="row">
          <button @click=${() => copy(context, text, "Python copied.")}>Copy</button>
          <button @click=${download}>Download .py</button>
        </div>`;
    } catch (error) {
      return html`<p>${reason(error)}</p>`;
    }
  });
}

function downloads(context: Context): TemplateResult {
  const { model, pictures, ui } = context;
  const stem = (name: string): string => `${model.about.name}-${name}`;
  const button = (title: string, format: string, make: () => void | Promise<void>): unknown => {
    const press = async (): Promise<void> => make();
    return html`<button
      aria-label="${title} as ${format}" @click=${() => press().catch((error) => ui.say(reason(error)))}
    >${format}</button>`;
  };
  const figure = (picture: Picture): TemplateResult => {
    const { id, title } = picture.head;
    const png = async (): Promise<void> =>
      save(`${stem(id)}.png`, await rasterise(picture.svg()), "image/png");
    return html`<li>
      <span>${title}</span>
      ${button(title, "SVG", () => save(`${stem(id)}.svg`, picture.svg(), "image/svg+xml"))}
      ${button(title, "PNG", png)}
    </li>`;
  };
  const tables = shownTables(context).map(
    ({ name, title }) => html`<li>
      <span>Table: ${title}</span>
      ${button(`Table: ${title}`, "CSV", () => saveCsv(stem(name), model.run.lab.tableCsv(name)))}
    </li>`,
  );
  const drawn = [...pictures.values()].filter(({ head }) => !head.empty);
  if (drawn.length + tables.length === 0) return html`<p>There is nothing to download yet.</p>`;
  return html`<ul class="downloads">${drawn.map(figure)}${tables}</ul>`;
}

function embed(context: Context): TemplateResult {
  const { model, ui, host } = context;
  ui.embedHidden ??= new Set(context.hidden);
  const hidden = ui.embedHidden;
  const predicts = model.text("predict") === "true";
  const asking = model.about.scenes.find(({ asks }) => asks)?.name;
  const framed = ui.isOn("iframe");
  const drawer = host.shadowRoot?.querySelector(".drawer")?.clientHeight ?? 0;
  if (!model.page?.prompt) ui.fullHeight = 50 * Math.ceil((host.clientHeight - drawer) / 50);
  const height = model.scene ? STAGE_HEIGHT : (ui.fullHeight ?? DEFAULT_HEIGHT);
  const snippet = framed ? iframeSnippet(model, hidden, height) : scriptSnippet(model, hidden);

  const hider = (name: string, label: string): TemplateResult =>
    chip("checkbox", label, hidden.has(name), () => {
      if (!hidden.delete(name)) hidden.add(name);
      ui.update();
    });
  const group = (legend: string, chips: TemplateResult[]): TemplateResult =>
    html`<fieldset class="chips"><legend>${legend}</legend>${chips}</fieldset>`;
  const settings = model.about.settings.filter((setting) => setting.place !== "nowhere");
  const figures = new Map([
    ...(model.page?.pictures.flatMap((picture) => picture.figures) ?? []),
    ...model.about.scenes.map(({ name, title }) => [name, title] as const),
  ]);
  const advice = [
    SCRIPT_URL ? "" : `Replace ${UNKNOWN_HOME} with the folder that holds Overtune's files.`,
    LOCAL.test(SCRIPT_URL ?? "") ? "This address works only on this computer." : "",
    framed && !model.scene && !ui.fullHeight ? "Press Reveal to fit the height to the result." : "",
    isOwnFile(context) ? "Your file is not included: publish it and add its address as src." : "",
  ];
  return html`
    ${group("Embed as", [
      chip("radio", "Script, for your own pages", !framed, () => ui.set("iframe", false), "embed"),
      chip("radio", "Iframe, for an LMS", framed, () => ui.set("iframe", true), "embed"),
      chip("checkbox", "Ask for a guess first", predicts, () =>
        model.change([
          ["predict", predicts ? "" : "true"],
          ["guess", ""],
          ["guess-for", ""],
          ["revealed", ""],
          ["scene", predicts ? model.text("scene") : (asking ?? "")],
        ]),
      ),
    ])}
    ${group(
      "Hide controls",
      settings.map(({ name, label }) => hider(name, label)),
    )}
    ${group("Hide scenes, figures and parts", [
      ...[...figures].map(([id, title]) => hider(model.setting(id) ? `${id}-figure` : id, title)),
      ...PARTS.map((part) =>
        hider(
          part,
          part.replace(/^./, (first) => first.toUpperCase()),
        ),
      ),
    ])}
    ${code("Embed snippet", snippet)}
    <div class="row">
      <button @click=${() => copy(context, snippet, "Snippet copied.")}>Copy snippet</button>
      <span class="small">${advice.join(" ")}</span>
    </div>`;
}

async function copyLink(context: Context): Promise<void> {
  const { host, model, ui } = context;
  const url = link(host, model);
  if (!url) return ui.say("This page has no address to link to.");
  ui.link = url;
  const done = `Link copied${isOwnFile(context) ? ", with the settings but not your file" : ""}.`;
  if (!(await copy(context, url, done))) ui.drawer = "link";
}

function isOwnFile({ model }: Context): boolean {
  return model.source !== undefined && model.source.url === undefined;
}

/** Frames and pages without HTTPS are often refused the clipboard. */
async function copy({ ui }: Context, text: string, done: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    ui.say(done);
    return true;
  } catch {
    ui.say("Copying is blocked here. Select the text below.");
    return false;
  }
}

function code(label: string, text: string): TemplateResult {
  return html`<pre
    class=${label === "Python script" ? "" : "snippet"} tabindex="0" role="group" aria-label=${label}
  ><code>${text}</code></pre>`;
}
