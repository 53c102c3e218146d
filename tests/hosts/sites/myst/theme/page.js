// Puts a page's widgets on screen with the React component that MyST's themes use.

import { ANY_RENDERERS } from "@myst-theme/anywidget";
import { createElement } from "react";
import { createRoot } from "react-dom/client";

const widgets = (node) =>
  node.type === "anywidget" ? [node] : (node.children ?? []).flatMap(widgets);

const { mdast } = await (await fetch("content/index.json")).json();
window.root = createRoot(document.querySelector("main"));
root.render(widgets(mdast).map((node) => createElement(ANY_RENDERERS.anywidget, { node })));
