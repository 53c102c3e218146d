// One scene on one screen: its words, its picture, its controls and the way forward.

import { html, nothing, type TemplateResult } from "lit/html.js";
import type { PictureHead } from "../core.ts";
import type { Context } from "./context.ts";
import { buttonGroups } from "./controls/buttons.ts";
import { dropTarget } from "./controls/file.ts";
import { guessAgain, guessControls } from "./controls/guess.ts";
import { otherControls, sceneControls } from "./controls/panel.ts";
import { player } from "./controls/player.ts";
import { icon } from "./icons.ts";
import { forward, go, move, neighbourSection, toScene } from "./navigation.ts";
import { panel } from "./panel.ts";
import { caption, notes, problem, stats } from "./report.ts";
import { sectionBar, tabs } from "./sections.ts";
import { status } from "./status.ts";
import { tables } from "./tables.ts";
import { toolbar } from "./toolbar.ts";

/** A second press within this many milliseconds of Reveal or Run is part of a double tap. */
const DOUBLE_CLICK = 600;
const WAITING = "With these settings the run is long, so it starts only when you press Run.";

export function stage(context: Context): TemplateResult {
  const { model, hidden } = context;
  const [picture] = context.pictures.values();
  const head = picture?.head;
  const hasDetails = model.presentation.layout === "stage" && !hidden.has("details");
  const open = hasDetails && model.showsDetails;
  const inSection = Boolean(model.scene?.section);
  const drop = model.about.scenes.some(({ file }) => file) ? dropTarget(context) : undefined;
  const progress = status(context, inSection || model.isComputingScene || open);
  const figure = html`<figure
    part="figures figure" aria-labelledby="title" ?hidden=${inSection && (head?.empty ?? true)}
    data-figure=${head?.id ?? nothing} data-last-step=${head?.steps.last ?? nothing}
  >${picture?.plot("title")} ${inSection ? nothing : progress}</figure>`;
  return html`<div
    class="widget" role="group" aria-label=${model.about.title}
    @dragover=${drop?.over} @dragleave=${drop?.leave} @drop=${drop?.drop}
  >
    <div class="stage ${inSection ? "sectioned" : ""} ${model.stale || head?.waiting || model.sceneAwaitsRun ? "stale" : ""}">
      ${sectionBar(context)}
      <div class="words">
        <p
          class=${hidden.has("title") ? "unseen" : "heading"} id="title" part="figure-title"
          aria-live=${inSection ? "polite" : nothing}
        >
          ${head?.title ?? model.scene?.title}
        </p>
        <p
          class=${hidden.has("takeaway") && !model.page?.prompt ? "unseen" : "sentence"}
          part=${model.page?.prompt ? "question" : "takeaway"}
          aria-live="polite" aria-atomic="true" aria-busy=${model.isComputingScene}
        >${model.sceneAwaitsRun && !model.page?.prompt ? WAITING : caption(context, head?.caption ?? [])}</p>
        ${problem(context)}
      </div>
      ${inSection ? html`<div class="work">${panel(context, head)}${figure}</div>` : figure}
      <div class="inputs">${head && inputs(context, head)}</div>
      ${hidden.has("navigation") ? nothing : position(context)}
      <div class="tools">${present(context)}${hasDetails ? detailsButton(context, open) : nothing}</div>
      ${inSection ? progress : nothing} ${primary(context)}
    </div>
    ${open ? details(context) : nothing}
  </div>`;
}

function inputs(context: Context, head: PictureHead): unknown {
  if (context.model.page?.prompt) return guessControls(context);
  const controls = context.model.scene?.section ? tabs(context) : sceneControls(context);
  return html`${player(context, head)}${buttonGroups(context, head)}${controls}${guessAgain(context)}`;
}

function position(context: Context): unknown {
  const { model } = context;
  const scenes = model.presentation.reachable(model.values);
  const steps = model.page?.pictures[0]?.steps;
  const stepsByButton = steps !== undefined && steps.seconds === undefined;
  const before = neighbourSection(model, -1);
  const hasBar = model.scene?.section && model.presentation.layout === "stage";
  const back = stepsByButton && !hasBar ? move(model, -1) : before && toScene(before);
  if (scenes.length < 2 && !(stepsByButton && steps.last > 0)) return nothing;
  const index = scenes.findIndex(({ name }) => name === model.scene?.name);
  const dots = scenes.map(
    (scene, at) => html`<button
      aria-label="Scene ${at + 1}: ${scene.title}" title=${scene.title}
      aria-current=${at === index ? "step" : nothing} @click=${() => go(context, toScene(scene))}
    ></button>`,
  );
  return html`<div class="position" part="navigation" role="group" aria-label="Scenes">
    <button class="quiet back" aria-disabled=${!back} @click=${() => back && go(context, back)}>
      ${icon("back")}<span>Back</span>
    </button>
    ${
      scenes.length < 2 || hasBar || model.page?.prompt
        ? nothing
        : html`<span class="dots">${dots}</span><span class="count">${index + 1} / ${scenes.length}</span>`
    }
  </div>`;
}

/** One button does whatever comes next, so that it keeps the focus. */
function primary(context: Context): unknown {
  const { model, ui } = context;
  const shown = forward(model);
  if (!shown) return nothing;
  const press = ({ detail, timeStamp }: MouseEvent): void => {
    const { revealedAt } = ui;
    const isSecond = detail === 2 || (detail > 0 && timeStamp - (revealedAt ?? 0) < DOUBLE_CLICK);
    if (revealedAt !== undefined && isSecond) return;
    model.catchUp();
    const { patch = [], runs } = forward(model) ?? {};
    ui.revealedAt = model.page?.prompt || runs ? timeStamp : undefined;
    go(context, patch);
    if (runs) model.proceed(true);
  };
  const { label, leads, next } = shown;
  return html`<button class="forward ${leads ? "primary" : ""}" part="next" @click=${press}>
    <span>${label}${next && html`<span class="next-title">: ${next.title}</span>`}</span>
    ${next ? icon("next") : nothing}
  </button>`;
}

function present({ host, hidden }: Context): unknown {
  if (!document.fullscreenEnabled || hidden.has("present") || hidden.has("toolbar")) return nothing;
  const isOn = host.matches(":fullscreen");
  const press = (): Promise<void> => (isOn ? document.exitFullscreen() : host.requestFullscreen());
  return html`<button class="quiet" @click=${press}>
    ${icon(isOn ? "remove" : "present")}<span>${isOn ? "Exit" : "Present"}</span>
  </button>`;
}

function detailsButton({ model }: Context, open: boolean): TemplateResult {
  const press = (): void => {
    model.showsDetails = !open;
  };
  return html`<button class="quiet" aria-expanded=${open} @click=${press}>
    ${icon("settings")}<span>Details</span>
  </button>`;
}

function details(context: Context): TemplateResult {
  const { model, hidden, pictures } = context;
  const takeaway = hidden.has("takeaway") ? "" : model.page?.takeaway;
  return html`<div class="details results">
    ${otherControls(context)} ${stats(context)}
    ${takeaway ? html`<p class="takeaway" part="takeaway">${takeaway}</p>` : nothing} ${notes(context)}
    ${[...pictures.values()].map((picture) => picture.description())} ${tables(context)}
    ${hidden.has("toolbar") ? nothing : toolbar(context)}
  </div>`;
}
