// Takes the link preview and the README's animation from the opening of the course in dist/.

import { existsSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import gifenc from "gifenc";
import type { Page } from "playwright-core";
import { PNG } from "pngjs";
import { launchChromium } from "./browser.ts";
import { fail, local } from "./command.ts";
import { PREVIEW } from "./course.ts";

const COURSE = local("dist/index.html");
const ANIMATION = { path: "docs/opening.gif", width: 960, height: 560, largest: 1_500_000 };
/** Milliseconds for a frame in a movement, and for the one that ends it. */
const DELAY = { moving: 70, resting: 1100 };
/** The opening alone, filling the picture. */
const STYLE = `nav, #start, .introduction { display: none !important }
  .opening { padding-top: 5vh !important }
  #opening { --overtune-height: calc(87vh - 4.2rem) !important }`;

interface Frame {
  rgba: Uint8Array;
  delay: number;
}

async function open(width: number, height: number): Promise<Page> {
  const page = await browser.newPage({ viewport: { width, height }, reducedMotion: "reduce" });
  await page.goto(pathToFileURL(COURSE).href);
  await page.addStyleTag({ content: STYLE });
  return page;
}

async function picture(page: Page, candidates: number, noise: number): Promise<Buffer> {
  const settings = { candidates: Math.round(candidates), noise: noise.toFixed(3) };
  await page.locator("#opening").evaluate((widget, settings) => {
    for (const [name, value] of Object.entries(settings)) widget.setAttribute(name, `${value}`);
  }, settings);
  await page.locator('#opening[data-state="done"]:not([data-moving])').waitFor();
  return page.screenshot();
}

/** Each slider goes down and up in turn, and ends where it began, so that the loop has no jump. */
async function film(page: Page): Promise<Frame[]> {
  const stops = [
    { candidates: 1000, noise: 0.02, frames: 10 },
    { candidates: 2, noise: 0.02, frames: 20 },
    { candidates: 100, noise: 0.02, frames: 16 },
    { candidates: 100, noise: 0.005, frames: 12 },
    { candidates: 100, noise: 0.02, frames: 12 },
  ];
  let from = { candidates: 100, noise: 0.02 };
  const frames = [await frame(page, from.candidates, from.noise, DELAY.resting)];
  for (const to of stops) {
    for (let step = 1; step <= to.frames; step++) {
      const share = (1 - Math.cos((Math.PI * step) / to.frames)) / 2;
      const candidates = from.candidates * (to.candidates / from.candidates) ** share;
      const noise = from.noise + (to.noise - from.noise) * share;
      const delay = step === to.frames ? DELAY.resting : DELAY.moving;
      frames.push(await frame(page, candidates, noise, delay));
    }
    from = to;
  }
  return frames;
}

async function frame(page: Page, candidates: number, noise: number, delay: number): Promise<Frame> {
  return {
    rgba: new Uint8Array(PNG.sync.read(await picture(page, candidates, noise)).data),
    delay,
  };
}

/** All frames share the first one's colours, and a pixel that has not changed is transparent. */
function encode(frames: Frame[]): Uint8Array {
  const colours = gifenc.quantize(frames[0]?.rgba ?? new Uint8Array(), 127);
  const transparentIndex = colours.length;
  const gif = gifenc.GIFEncoder();
  let before: Uint8Array | undefined;
  for (const { rgba, delay } of frames) {
    const pixels = gifenc.applyPalette(rgba, colours);
    const changes = pixels.map((pixel, at) => (pixel === before?.[at] ? transparentIndex : pixel));
    const palette = before ? undefined : [...colours, [0, 0, 0]];
    const options = { palette, delay, transparent: true, transparentIndex, dispose: 1 };
    gif.writeFrame(changes, ANIMATION.width, ANIMATION.height, options);
    before = pixels;
  }
  gif.finish();
  return gif.bytes();
}

if (!existsSync(COURSE)) fail("There is no course in dist/. Run `npm run build` first.");
const browser = await launchChromium();
const preview = await picture(await open(PREVIEW.width, PREVIEW.height), 100, 0.02);
const animation = encode(await film(await open(ANIMATION.width, ANIMATION.height)));
await browser.close();
if (animation.length > ANIMATION.largest) {
  fail(`The animation has ${animation.length} bytes, and may have ${ANIMATION.largest}.`);
}
writeFileSync(local(PREVIEW.path), preview);
writeFileSync(local(ANIMATION.path), animation);
console.log(`Wrote ${PREVIEW.path} and ${ANIMATION.path}. The next build copies the preview.`);
