// A copy of dist/ on two loopback servers, and a fresh page of Chromium for each measurement.

import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import type { Browser, CDPSession } from "playwright-core";
import type { Path } from "../../www/pool/job.ts";
import { launchChromium } from "../browser.ts";
import { bundle } from "../bundle.ts";
import { local, output } from "../command.ts";
import { ISOLATION, serve } from "../serve.ts";
import type { Probes } from "./page/probes.ts";
import type { Job } from "./page/widget.ts";

export interface Conditions {
  path?: Path;
  /** Slows the page's own thread by this factor. Chromium cannot slow a worker. */
  throttle?: number;
  oneCore?: boolean;
}

/** `bytes` is the most that the page's process, workers included, ever had resident. */
export type Measured<Name extends keyof Probes> = Awaited<ReturnType<Probes[Name]>> & {
  bytes: number | undefined;
};

/** Milliseconds in which the last page's process ends and the new one comes to rest. */
const SETTLE = 150;

export class Stage {
  private constructor(
    /** What is served, and so where a table must be put. */
    readonly folder: string,
    private readonly sites: Record<Path, Awaited<ReturnType<typeof serve>>>,
    private readonly browser: Browser,
    private readonly system: CDPSession,
  ) {}

  static async open(): Promise<Stage> {
    const folder = mkdtempSync(join(tmpdir(), "overtune-bench-"));
    cpSync(local("dist"), folder, { recursive: true });
    const head = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">';
    const probes = await bundle("tools/bench/page/probes.ts");
    writeFileSync(join(folder, "bench.html"), `${head}<body><script>${probes}</script>`);
    const sites = { workers: await serve(folder, 0), threads: await serve(folder, 0, ISOLATION) };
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
    const earlier = await this.renderers();
    const page = await this.browser.newPage({ viewport: { width: 900, height: 900 } });
    try {
      await page.goto(`${this.sites[path].url}bench.html`);
      const own = (await this.renderers()).filter((id) => !earlier.includes(id));
      if (oneCore) {
        await page.evaluate('Object.defineProperty(navigator, "hardwareConcurrency", {value: 1})');
        for (const id of own) output("taskset", ["--all-tasks", "--pid", "1", String(id)]);
      }
      await pause(SETTLE);
      if (throttle) {
        const session = await page.context().newCDPSession(page);
        await session.send("Emulation.setCPUThrottlingRate", { rate: throttle });
      }
      const found = await page.evaluate<Measured<Name>>(`probes.${probe}(${JSON.stringify(job)})`);
      const peaks = own.flatMap(peakBytes);
      return { ...found, bytes: peaks.length > 0 ? Math.max(...peaks) : undefined };
    } finally {
      await page.close();
    }
  }

  async close(): Promise<void> {
    await this.browser.close();
    for (const { server } of Object.values(this.sites)) server.close().closeAllConnections();
    rmSync(this.folder, { recursive: true });
  }

  private async renderers(): Promise<number[]> {
    const { processInfo } = await this.system.send("SystemInfo.getProcessInfo");
    return processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  }
}

/** Only Linux keeps this figure in a file. */
function peakBytes(process: number): number[] {
  const status = `/proc/${process}/status`;
  const peak = existsSync(status) && /VmHWM:\s*(\d+) kB/.exec(readFileSync(status, "utf8"));
  return peak ? [1024 * Number(peak[1])] : [];
}
