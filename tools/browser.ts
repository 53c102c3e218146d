// The browsers for the tests and the benchmark: those installed, or else Playwright's own builds.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import playwright, { type Browser } from "playwright-core";
import { local, which } from "./command.ts";

const ENGINES = {
  chromium: {
    variable: "CHROMIUM",
    programs: ["chromium", "chromium-browser", "google-chrome"],
    debian: "chromium",
  },
  firefox: { variable: "FIREFOX", programs: ["firefox-esr", "firefox"], debian: "firefox-esr" },
  webkit: {
    variable: "WEBKIT_DRIVER",
    programs: ["WebKitWebDriver"],
    debian: "webkit2gtk-driver xvfb xauth",
  },
};
export type Engine = keyof typeof ENGINES;

/** The program that the engine's variable names, or else the first on PATH. */
export function installed(engine: Engine): string | undefined {
  const { variable, programs } = ENGINES[engine];
  // WebKitGTK has no headless mode.
  if (engine === "webkit" && !which("xvfb-run")) return undefined;
  return process.env[variable] ?? which(...programs);
}

/** Downloads the browsers that are missing. Gives instructions for any that still cannot start. */
export async function setUpBrowsers(): Promise<string[]> {
  const absent = (Object.keys(ENGINES) as Engine[]).filter((engine) => !installed(engine));
  if (absent.length === 0) return [];
  const cli = local("node_modules/playwright-core/cli.js");
  spawnSync(process.execPath, [cli, "install", ...absent], { stdio: "inherit" });

  const instructions: string[] = [];
  for (const engine of absent) {
    const { variable, programs, debian } = ENGINES[engine];
    try {
      await (await playwright[engine].launch()).close();
    } catch {
      const problem = existsSync(playwright[engine].executablePath())
        ? `lacks libraries, which \`npx playwright-core install-deps ${engine}\` installs`
        : "could not be downloaded";
      instructions.push(
        `Playwright's ${engine} ${problem}. On Debian, \`apt install ${debian}\` will do ` +
          `instead. Set ${variable} if ${programs[0]} is not on PATH.`,
      );
    }
  }
  return instructions;
}

export function launchChromium(): Promise<Browser> {
  return playwright.chromium.launch({
    executablePath: installed("chromium"),
    // No page reaches beyond this machine, whatever it refers to.
    args: ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
}
