// Times the marking of 200 hand-ins of the site's homework, on the present dist/.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { launchChromium } from "../browser.ts";
import { local } from "../command.ts";

const STUDENTS = 200;

const browser = await launchChromium();
const page = await browser.newPage();
const system = await browser.newBrowserCDPSession();
const press = (name: string): Promise<void> => page.getByRole("button", { name }).click();
const open = (name: string): Promise<unknown> => page.goto(pathToFileURL(local("dist", name)).href);

/** Of all the browser's processes. */
async function cpuSeconds(): Promise<number> {
  const { processInfo } = await system.send("SystemInfo.getProcessInfo");
  return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

await open("homework.html");
await page.getByLabel("Your student id").fill("1");
await press("Start");
const [saved] = await Promise.all([page.waitForEvent("download"), press("Download my answers")]);
const handIn = JSON.parse(readFileSync(await saved.path(), "utf8"));
const files = Array.from({ length: STUDENTS }, (_, index) => ({
  name: `${index}.json`,
  mimeType: "application/json",
  buffer: Buffer.from(JSON.stringify({ ...handIn, student: `${1000 + index}` })),
}));

await open("marking.html");
const [began, used] = [performance.now(), await cpuSeconds()];
await press("Use the example");
await page.getByLabel("Choose files").setInputFiles(files);
await page.getByText(`${STUDENTS} students marked.`).waitFor({ timeout: 0 });
const [seconds, cpu] = [(performance.now() - began) / 1000, (await cpuSeconds()) - used];
console.log(`${STUDENTS} hand-ins: ${seconds.toFixed(1)} s, and ${cpu.toFixed(1)} s of CPU time.`);
await browser.close();
