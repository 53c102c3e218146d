// Files coming in and going out.

import { type FileSlot, reason } from "../core.ts";
import { checkSize } from "../sheets.ts";
import type { Model } from "./model.ts";
import type { Source } from "./user-files.ts";

export async function fetchSource(src: string, attribute = "src"): Promise<Source> {
  try {
    const url = new URL(src, document.baseURI);
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    // A data or blob URL is the data, so it goes into no link.
    const unnamed = attribute === "src" ? "data.csv" : "new.csv";
    if (!url.protocol.startsWith("http")) return { name: unnamed, contents: await response.blob() };
    const name = url.pathname.split("/").at(-1) || unnamed;
    return { name, contents: await response.blob(), url: url.href };
  } catch (error) {
    throw new Error(
      `"${attribute}" could not be read from ${src.slice(0, 200)} (${reason(error)}). It must be on a web ` +
        "server: this page's own, or one that allows cross-origin requests.",
    );
  }
}

/** A copy, because a file that is edited after it was chosen can no longer be read. */
export async function readSource(file: File): Promise<Source> {
  checkSize(file);
  return { name: file.name, contents: await new Response(file.stream()).blob() };
}

/** Marked as UTF-8, whatever the encoding of the other file. */
export function pastedSource(text: string, slot: FileSlot): Source {
  const name = slot === "table" ? "pasted.txt" : "pasted-new-rows.txt";
  return { name, contents: new Blob([`\uFEFF${text}`]), isPasted: true };
}

export function save(name: string, contents: BlobPart, type: string): void {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([contents], { type }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 30_000);
}

/** The byte-order mark is what tells Excel that the file is UTF-8. */
export function saveCsv(name: string, csv: string): void {
  save(`${name}.csv`, `\uFEFF${csv}`, "text/csv");
}

export function saveReport({ about, run }: Model): void {
  const report = run.lab.report();
  if (!report) throw new Error("The report can be made when the run has finished.");
  save(`${about.name}-report.html`, report, "text/html");
}

/** An SVG as a PNG, large enough for a slide. */
export async function rasterise(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(3 * image.width, 3 * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: "image/png" });
}
