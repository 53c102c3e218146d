// One scene on one screen: its words, its picture, its controls and the way forward.

import { html, nothing, type TemplateResult } from "lit/html.js";
import type { PictureHead } from "../core.ts";
import type { Context } from "./context.ts";
import { buttonGroups } from "./controls/buttons.ts";
import { guessAgain, guessControls } from "./controls/guess.ts";
import { otherControls, sceneControls } from "./controls/panel.ts";
import { player } from "./controls/player.ts";
import { icon } from "./icons.ts";
import { forward, go, move, neighbour, toScene } from "./navigation.ts";
import { caption, notes, problem, stats, status } from "./report.ts";
import { tables } from "./tables.ts";
import { toolbar } from "./toolbar.ts";

/** A second press within this many milliseconds of Reveal is part of a double tap. */
const DOUBLE_CLICK = 600;

export function stage(context: Context): TemplateResult {
  const { model, hidden } = context;
  const [picture] = context.pictures.values();
  const head = picture?.head;
  const hasDetails = model.presentation.layout === "stage" && !hidden.has("details");
  const open = hasDetails && model.showsDetails;
  return html`<div class="widget" role="group" aria-label=${model.about.title}>
    <div class="stage ${model.stale ? "stale" : ""}">
      <div class="words">
        <p class=${hidden.has("title") ? "unseen" : "heading"} id="title" part="figure-title">
          ${head?.title ?? model.scene?.title}
        </p>
        <p
          class=${hidden.has("takeaway") && !model.page?.prompt ? "unseen" : "sentence"}
          part=${model.page?.prompt ? "question" : "takeaway"}
          aria-live="polite" aria-atomic="true" aria-busy=${model.isComputingScene}
        >${caption(context, head?.caption ?? [])}</p>
        ${problem(context)}
      </div>
      <figure
        part="figures figure" aria-labelledby="title"
        data-figure=${head?.id ?? nothing} data-last-step=${head?.steps.last ?? nothing}
      >
        ${picture?.plot("title")} ${status(context, model.isComputingScene || open)}
      </figure>
      <div class="inputs">${head && inputs(context, head)}</div>
      ${hidden.has("navigation") ? nothing : position(context)}
      <div class="tools">${present(context)}${hasDetails ? detailsButton(context, open) : nothing}</div>
      ${primary(context)}
    </div>
    ${open ? details(context) : nothing}
  </div>`;
}

function inputs(context: Context, head: PictureHead): unknown {
  if (context.model.page?.prompt) return guessControls(context);
  return html`${player(context, head)}${buttonGroups(context, head)}${sceneControls(context)}${guessAgain(context)}`;
}

function position(context: Context): unknown {
  const { model } = context;
  const scenes = model.presentation.reachable(model.values);
  const steps = model.page?.pictures[0]?.steps;
  const stepsByButton = steps !== undefined && steps.seconds === undefined;
  const before = neighbour(model, -1);
  const back = stepsByButton ? move(model, -1) : before && toScene(before);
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
      scenes.length < 2 || model.page?.prompt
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
    ui.revealedAt = model.page?.prompt && timeStamp;
    go(context, forward(model)?.patch ?? []);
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
