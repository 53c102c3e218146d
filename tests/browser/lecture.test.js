// The lecture, the class plan and the guide.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import decodeQR from "qr/decode.js";
import { CAMPUS, visitOnCampus } from "./classroom.js";
import { assertAccessible, button, disk, folder, reach, visit } from "./harness.js";

const PROJECTOR = { viewport: { width: 1024, height: 768 }, reducedMotion: "reduce" };

const position = async (page) => Number.parseInt(await page.locator("#position").innerText(), 10);
const pagesIn = (pdf) => pdf.toString("latin1").match(/\/Type \/Page\b/g).length;

/** Reads the pixels on the screen, as a phone would. */
async function scan(page) {
  const picture = PNG.sync.read(await page.getByRole("img", { name: "QR code" }).screenshot());
  return decodeQR(picture, { effort: Infinity, timeLimit: Infinity });
}

/** Runs in the page. Gives the caption once the slide's figure is at rest. */
async function caption() {
  const widget = document.querySelector(".current overtune-widget");
  if (!widget) return "";
  do await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  while (!/done|error/.test(widget.dataset.state));
  return widget.shadowRoot.querySelector(".stage").textContent.replace(/\s+/g, " ");
}

test("a clicker goes through the lecture offline, and each slide shows what its notes quote", async () => {
  const page = await visit(`${disk}lecture.html`, PROJECTOR);
  const count = await page.locator(".deck > section").count();
  for (let slide = 1; slide <= count; slide++) {
    assert.equal(await position(page), slide);
    const quoted = await page.locator(".current data").allTextContents();
    const fits = (one) =>
      one.scrollHeight <= one.clientHeight && one.scrollWidth <= one.clientWidth;
    assert.ok(await page.locator(".current .slide").evaluate(fits), `slide ${slide}`);
    let shown = "";
    do {
      shown += await page.evaluate(caption);
      await page.keyboard.press("PageDown");
    } while (slide < count && (await position(page)) === slide);
    for (const words of quoted) assert.ok(shown.includes(words), `${slide}: ${words} in ${shown}`);
  }
  assert.deepEqual(page.requested, [`${disk}lecture.html`, `${disk}overtune.js`]);

  await page.evaluate(() => {
    window.print = () => {
      const all = [...document.querySelectorAll("overtune-widget, aside")];
      window.isReady = all.every((one) => one.checkVisibility() && one.result !== null);
    };
  });
  await page.keyboard.press("Control+p");
  await page.waitForFunction(() => window.isReady !== undefined);
  assert.ok(await page.evaluate(() => window.isReady));
  assert.equal(await page.locator(".deck > section:visible").count(), 1);
});

test("a clicker shows the winning k, also after the slider has drawn the curves", async () => {
  const page = await visit(`${disk}lecture.html#/8`, PROJECTOR);
  await page.evaluate(caption);
  const slider = page.locator(".current input[type=range]");
  await slider.press("End");
  await page.getByText("At k = 63").first().waitFor();
  await page.keyboard.press("PageDown");
  assert.match(await page.evaluate(caption), /CV chooses k = 9/);
  assert.match(await slider.getAttribute("aria-valuetext"), /^9$/);
});

test("the notes show under the slide, and in a window that also turns the slides", async () => {
  const page = await visit(`${disk}lecture.html#/3`, PROJECTOR);
  const notes = page.getByText("Count hands");
  assert.ok(await notes.isHidden());
  await page.keyboard.press("n");
  assert.ok(await notes.isVisible());
  await assertAccessible(page);
  const [speaker] = await Promise.all([page.waitForEvent("popup"), page.keyboard.press("s")]);
  await speaker.getByText("Count hands").waitFor();
  await speaker.keyboard.press("PageDown");
  await reach(page, "done", 1);
  await speaker.keyboard.press("PageDown");
  await page.getByText("The order changes").waitFor();
  assert.match(await speaker.locator("body").innerText(), /Slide 4 \/ 16.*simulated rivals/s);
});

test("the QR code leads to the game beside the lecture, or at the address that was typed", async () => {
  const hosted = await visitOnCampus("lecture.html?token=secret", PROJECTOR);
  assert.equal(await scan(hosted), `${CAMPUS}play.html`);
  await hosted.locator(".current figcaption a").click();
  assert.equal(await (await reach(hosted)).getAttribute("experiment"), "by-hand");

  const page = await visit(`${disk}lecture.html`, { ...PROJECTOR, colorScheme: "dark" });
  assert.doesNotMatch(await page.locator(".current .slide").innerText(), /scan|address/i);
  await button(page, "Add a QR code").click();
  await page.getByRole("textbox").fill("localhost:8000");
  await button(page, "Show the code").click();
  await page.getByText("phones cannot open that").waitFor();
  await page.getByRole("textbox").fill("example.org/ml/index.html#top");
  await button(page, "Show the code").click();
  assert.equal(await scan(page), "https://example.org/ml/play.html");
  assert.match(await page.locator(".current .slide").innerText(), /Scan the code/);
  await page.reload();
  await page.keyboard.press("End");
  assert.equal(await page.locator(".current a").innerText(), "example.org/ml/homework.html");
});

test("the plan prints on one page, and the guide and the plan link only to what exists", async () => {
  const page = await visitOnCampus("class-plan.html", { viewport: { width: 360, height: 740 } });
  // As narrow as A4, and as short as Letter.
  assert.equal(pagesIn(await page.pdf({ width: "210mm", height: "11in" })), 1);
  for (const name of ["class-plan.html", "instructors.html"]) {
    await page.goto(CAMPUS + name);
    await assertAccessible(page);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, name);
    for (const href of await page.locator("a").evaluateAll((all) => all.map(({ href }) => href))) {
      assert.ok(existsSync(join(folder, href.replace(CAMPUS, "").replace(/#.*/, ""))), href);
    }
  }
});
