// A copy of a built site on two loopback servers, and a fresh page of Chromium for each measurement.

import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import type { RequestListener } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import type { Browser, CDPSession } from "playwright-core";
import type { Path } from "../../www/pool/job.ts";
import { launchChromium } from "../browser.ts";
import { bundle } from "../bundle.ts";
import { output } from "../command.ts";
import { ISOLATION, serve } from "../serve.ts";
import type { Probes } from "./page/probes.ts";
import type { Job } from "./page/widget.ts";

export interface Conditions {
  path?: Path;
  /** Slows the page's own thread by this factor. Chromium cannot slow a worker. */
  throttle?: number;
  oneCore?: boolean;
}

export type Measured<Name extends keyof Probes> = Awaited<ReturnType<Probes[Name]>> & {
  /** The most that the page's process, workers included, ever had resident. */
  bytes: number | undefined;
  /** That process's time on all cores, which includes loading the script. */
  cpuSeconds: number;
};

interface Process {
  type: string;
  id: number;
  cpuTime: number;
}

/** Runs before the page's own scripts, and notes when a chart is first painted. */
const CHART_SPY = `window.firstChart = new Promise((resolve) => {
  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (...text) {
    CanvasRenderingContext2D.prototype.fillText = fillText;
    setTimeout(() => resolve(performance.now()));
    fillText.apply(this, text);
  };
})`;

const LOOK_SECONDS = 0.06;
const MAX_LOOKS = 40;

export class Stage {
  private constructor(
    /** What is served, and so where a table must be put. */
    readonly folder: string,
    private readonly sites: Record<Path, Awaited<ReturnType<typeof serve>>>,
    private readonly browser: Browser,
    private readonly system: CDPSession,
  ) {}

  static async open(dist: string): Promise<Stage> {
    const folder = mkdtempSync(join(tmpdir(), "overtune-bench-"));
    cpSync(dist, folder, { recursive: true });
    const head = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">';
    const probes = await bundle("tools/bench/page/probes.ts");
    writeFileSync(join(folder, "bench.html"), `${head}<body><script>${probes}</script>`);
    const sites = {
      workers: await serve(folder, 0, {}, gzipped(folder)),
      threads: await serve(folder, 0, ISOLATION),
    };
    const browser = await launchChromium();
    return new Stage(folder, sites, browser, await browser.newBrowserCDPSession());
  }

  get version(): string {
    return this.browser.version();
  }

  /** A new context has a new process, which shares no compiled code or cache with the last. */
  async measure<Name extends keyof Probes>(
    probe: Name,
    job: Job,
    { path = "workers", throttle, oneCore }: Conditions = {},
  ): Promise<Measured<Name>> {
    const page = await this.browser.newPage({ viewport: { width: 900, height: 900 } });
    try {
      await page.goto(`${this.sites[path].url}bench.html`);
      const before = await this.settle();
      if (oneCore) {
        await page.evaluate('Object.defineProperty(navigator, "hardwareConcurrency", {value: 1})');
        const renderers = before.filter(({ type }) => type === "renderer");
        for (const { id } of renderers) output("taskset", ["--all-tasks", "--pid", "1", `${id}`]);
      }
      if (throttle) {
        const session = await page.context().newCDPSession(page);
        await session.send("Emulation.setCPUThrottlingRate", { rate: throttle });
      }
      const peaks = watchPeaks(before.filter(({ type }) => type === "renderer"));
      const found = await page
        .evaluate<Measured<Name>>(`probes.${probe}(${JSON.stringify(job)})`)
        .finally(peaks.stop);
      // The browser's own interface has renderers too; the page's is the one that did the work.
      const [own] = spentSince(before, await this.processes())
        .filter(({ type }) => type === "renderer")
        .sort((one, other) => other.cpuTime - one.cpuTime);
      return {
        ...found,
        bytes: own && peaks.bytes.get(own.id),
        cpuSeconds: own?.cpuTime ?? Number.NaN,
      };
    } finally {
      await page.close();
    }
  }

  /** From the start of navigation to the course's first chart, with nothing in the cache. */
  async openCourse(
    { bitsPerSecond, latency }: { bitsPerSecond: number; latency: number },
    throttle: number,
  ): Promise<{ seconds: number }> {
    const page = await this.browser.newPage({ viewport: { width: 900, height: 900 } });
    try {
      await page.addInitScript(CHART_SPY);
      const session = await page.context().newCDPSession(page);
      const bytes = bitsPerSecond / 8;
      const network = {
        offline: false,
        latency,
        downloadThroughput: bytes,
        uploadThroughput: bytes,
      };
      await session.send("Network.enable");
      await session.send("Network.emulateNetworkConditions", network);
      await session.send("Emulation.setCPUThrottlingRate", { rate: throttle });
      await this.settle();
      await page.goto(`${this.sites.workers.url}gzip/index.html`, { waitUntil: "commit" });
      return { seconds: (await page.evaluate<number>("firstChart")) / 1000 };
    } finally {
      await page.close();
    }
  }

  async close(): Promise<void> {
    await this.browser.close();
    for (const { server } of Object.values(this.sites)) server.close().closeAllConnections();
    rmSync(this.folder, { recursive: true });
  }

  private async processes(): Promise<Process[]> {
    return (await this.system.send("SystemInfo.getProcessInfo")).processInfo;
  }

  /** Waits for the browser to finish opening its window, which would compete for the cores. */
  private async settle(): Promise<Process[]> {
    let now = await this.processes();
    for (let looks = 0; looks < MAX_LOOKS; looks++) {
      const before = now;
      await pause(1000 * LOOK_SECONDS);
      now = await this.processes();
      const busy = spentSince(before, now).reduce((sum, { cpuTime }) => sum + cpuTime, 0);
      if (busy < 0.25 * LOOK_SECONDS) break;
    }
    return now;
  }
}

/** Serves the course under gzip/, compressed beforehand as a static host would have it. */
function gzipped(folder: string): RequestListener {
  const types = { "index.html": "text/html", "overtune.js": "text/javascript" };
  const files = Object.entries(types).map(([name, type]) => ({
    url: `/gzip/${name}`,
    type,
    bytes: gzipSync(readFileSync(join(folder, name))),
  }));
  return (request, response) => {
    const file = files.find(({ url }) => url === request.url);
    const headers = file && { "Content-Type": file.type, "Content-Encoding": "gzip" };
    response.writeHead(file ? 200 : 404, headers).end(file?.bytes);
  };
}

function spentSince(before: Process[], now: Process[]): Process[] {
  return now.map((process) => {
    const earlier = before.find(({ id }) => id === process.id)?.cpuTime ?? 0;
    return { ...process, cpuTime: process.cpuTime - earlier };
  });
}

/** Only Linux keeps a process's peak in a file. It can be reset, so it is read again and again. */
function watchPeaks(processes: Process[]): { bytes: Map<number, number>; stop: () => void } {
  const bytes = new Map<number, number>();
  const look = (): void => {
    for (const { id } of processes) {
      const status = `/proc/${id}/status`;
      const peak = existsSync(status) && /VmHWM:\s*(\d+) kB/.exec(readFileSync(status, "utf8"));
      if (peak) bytes.set(id, Math.max(bytes.get(id) ?? 0, 1024 * Number(peak[1])));
    }
  };
  const timer = setInterval(look, 100);
  const stop = (): void => {
    clearInterval(timer);
    look();
  };
  return { bytes, stop };
}
