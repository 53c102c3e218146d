// The three screens that every scene must fit, and a page that holds one widget on each.

import type { Page } from "playwright-core";
import { bundle } from "../bundle.ts";

export const SCREENS = {
  phone: { width: 360, height: 640, layout: "stage" },
  laptop: { width: 960, height: 680, layout: "stage" },
  slide: { width: 1280, height: 720, layout: "slide" },
};
export type ScreenName = keyof typeof SCREENS;

const STYLE = `
  body { margin: 0 24px; font: 16px "Noto Sans", system-ui; --overtune-heading-font: "Noto Serif", serif }
  body { color: #1c2130; background: #fbfaf6 }
  body:has([layout=slide]) { margin: 0 }
  h1 { position: absolute; top: 0; margin: 0; clip-path: inset(50%) }
  @media (width < 500px) { body { margin: 0 12px } }
  @media (prefers-color-scheme: dark) { body { color: #e6e8ec; background: #14171c } }`;

/** What follows `overtune.js` in the page. It defines `viewer`. */
export async function viewerMarkup(): Promise<string> {
  const script = await bundle("tools/gallery/page/main.ts");
  return `<style>${STYLE}</style><main><h1>Scenes</h1></main><script>${script}</script>`;
}

export async function useScreen(page: Page, name: ScreenName): Promise<void> {
  const { width, height, layout } = SCREENS[name];
  await page.setViewportSize({ width, height });
  await page.evaluate((layout) => viewer.show({ layout }), layout);
}
