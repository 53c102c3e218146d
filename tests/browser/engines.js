// One page in each browser engine, with the same three methods: goto, evaluate and close.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import playwright from "playwright-core";
import puppeteer from "puppeteer-core";
import { Builder } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { installed, launchChromium } from "../../tools/browser.ts";

const PATIENCE = 90_000;

/** Playwright's and Puppeteer's browsers are alike this far. */
async function pageOf(browser) {
  const page = await browser.newPage();
  return {
    goto: (url) => page.goto(url),
    evaluate: (action, argument) => page.evaluate(action, argument),
    close: () => browser.close(),
  };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function webKitGtkPage(program) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  // In a process group of its own, so that the display and the browser end with it.
  const child = spawn("xvfb-run", ["--auto-servernum", program, `--port=${port}`], {
    detached: true,
    stdio: "ignore",
  });
  child.unref();
  process.once("exit", () => process.kill(-child.pid));
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));
  await waitForServer(url, PATIENCE);
  const capabilities = { browserName: "MiniBrowser", timeouts: { script: PATIENCE } };
  const driver = await new Builder().usingServer(url).withCapabilities(capabilities).build();
  return {
    goto: (address) => driver.get(address),
    // As JSON text, so that the driver cannot change a number or the order of keys.
    async evaluate(action, argument) {
      const script = `return Promise.resolve((${action})(arguments[0])).then(JSON.stringify)`;
      return JSON.parse(await driver.executeScript(script, argument));
    },
    close: () => driver.quit(),
  };
}

/** Playwright drives only its own builds of Firefox and WebKit, not those that a system installs. */
export async function openEngine(engine) {
  const program = installed(engine);
  if (engine === "chromium") return pageOf(await launchChromium());
  if (!program) return pageOf(await playwright[engine].launch());
  if (engine === "webkit") return webKitGtkPage(program);
  return pageOf(await puppeteer.launch({ browser: "firefox", executablePath: program }));
}
