// The frames of a transition, side by side. The clock is held, so each is at an exact time.

import { type Attributes, find, frame, isMoving, show } from "./viewer.ts";

const FRAME_WIDTH = 400;
const GAP = 24;
const MILLISECONDS_APART = 120;
const MOST_FRAMES = 10;

const realTime = performance.now.bind(performance);

export interface Filmstrip {
  /** A PNG as a data URL. */
  image: string;
  frames: number;
  lastStep: number;
}

export async function filmstrip(to: Attributes): Promise<Filmstrip> {
  let now = performance.now();
  performance.now = () => now;
  const lastStep = await show(to);
  const canvas = find<HTMLCanvasElement>("canvas") as HTMLCanvasElement;
  const frames = [await createImageBitmap(canvas)];
  while (isMoving()) {
    now += frames.length < MOST_FRAMES - 1 ? MILLISECONDS_APART : 10_000;
    await frame();
    frames.push(await createImageBitmap(canvas));
  }
  // The clock goes on from where it was left, since the widget takes it never to run backwards.
  const lead = now - realTime();
  performance.now = () => realTime() + lead;

  const height = Math.round((FRAME_WIDTH * canvas.height) / canvas.width);
  const strip = document.createElement("canvas");
  Object.assign(strip, { width: (FRAME_WIDTH + GAP) * frames.length, height });
  const context = strip.getContext("2d") as CanvasRenderingContext2D;
  context.imageSmoothingQuality = "high";
  for (const [index, bitmap] of frames.entries()) {
    context.drawImage(bitmap, index * (FRAME_WIDTH + GAP), 0, FRAME_WIDTH, height);
    bitmap.close();
  }
  return { image: strip.toDataURL(), frames: frames.length, lastStep };
}
