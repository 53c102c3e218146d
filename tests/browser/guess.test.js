// `predict`: making a guess, revealing the answer, and keeping a guess with its question.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, button, host, LONG, plain, reach, visit, widget } from "./harness.js";
import { enter, frames, openDetails, PHONE, SHEET, setAttributes, swipe } from "./reader.js";

const ASKED = { predict: "" };
const ANSWERED = { predict: "", guess: ",,0.09", revealed: "" };

async function sentence(page) {
  return (await reach(page)).locator(".sentence").innerText();
}

test("the answer is nowhere in the widget until a sketch is revealed", async () => {
  const page = await host(widget("optimism", ASKED));
  const element = await reach(page);
  await openDetails(element);
  await button(page, "The picture as text and numbers").click();
  assert.equal(await element.locator(".stat, .tables, .takeaway").count(), 0);
  const { stats } = await element.evaluate((one) => one.result);
  const spoken = await element.ariaSnapshot();
  assert.match(spoken, /The result is hidden/);
  for (const answer of [stats[0].value, "2.5 points"]) assert.ok(!spoken.includes(answer), answer);

  await element.locator("canvas").scrollIntoViewIfNeeded();
  const { x, y, width, height } = await element.locator("canvas").boundingBox();
  await page.mouse.move(x + 5, y + 0.8 * height);
  await page.mouse.down();
  await page.mouse.move(x + width - 5, y + 0.2 * height);
  await page.mouse.up();
  const guess = (await element.getAttribute("guess")).split(",").map(Number);
  assert.equal(guess.length, 6);
  assert.ok(
    guess.every((value, at) => at === 0 || value > guess[at - 1]),
    `${guess}`,
  );

  await button(page, "Reveal").click();
  assert.match(await sentence(page), /too high.*2\.5 points/);
  assert.equal(await element.locator(".stat").count(), stats.length);
});

test("only the points that were guessed are graded, and a good guess is told so", async () => {
  const page = await host(widget("optimism", { ...ANSWERED, guess: "" }));
  const element = await reach(page);
  assert.doesNotMatch(await sentence(page), /Your guess/);
  // The mean of the largest of 100 standard normal values is 2.508.
  await setAttributes(element, { guess: ",,0.025" });
  assert.match(await sentence(page), /Your guess at 100, .* was very good/);
  await setAttributes(element, { guess: ",,0.002" });
  assert.match(await sentence(page), /Your guess at 100, .* was too low/);
});

test("a guess is graded only against the question that it answered", async () => {
  const page = await host(widget("optimism", ANSWERED));
  const element = await reach(page);
  const details = await openDetails(element);
  await enter(details.getByRole("spinbutton", { name: "Grid size" }), "500");
  assert.match(await sentence(page), /too high/);
  const noise = details.getByRole("spinbutton", { name: "Noise" });
  await enter(noise, "0.001");
  assert.doesNotMatch(await sentence(page), /Your guess/);
  assert.equal(await element.getAttribute("guess"), ANSWERED.guess);
  await enter(noise, "0.01");
  assert.match(await sentence(page), /too high/);
});

for (const layout of ["stage", "sheet"]) {
  test(`on a ${layout}, a double click on Reveal and a preset keep the guess`, async () => {
    const page = await host(widget("optimism", { predict: "", guess: ANSWERED.guess, layout }));
    const element = await reach(page);
    await button(page, "Reveal").dblclick({ delay: 40 });
    if (layout === "stage") await openDetails(element);
    await element.locator(".preset").first().click();
    await (await reach(page)).getByText("too high: the result").waitFor();
    assert.equal(await element.getAttribute("guess"), ANSWERED.guess);
    assert.equal(await element.getAttribute("revealed"), "true");
  });
}

test("a guess can be made, revealed and made again by keyboard", async () => {
  const page = await visit(`${plain}embed.html?v=2&experiment=optimism&predict&hide=controls`);
  const element = await reach(page);
  await page.getByLabel("Point to guess").press("End");
  await page.getByRole("slider").press("End");
  await assertAccessible(page);
  assert.equal(await element.getAttribute("guess"), ",,,,,0.1");
  await button(page, "Reveal").press("Enter");
  assert.match(await sentence(page), /too high/);
  await button(page, "Guess again").press("Enter");
  await button(page, "Reveal").and(page.locator(":focus")).waitFor();
  assert.equal(await element.getAttribute("guess"), null);
});

test("each key press on the slider counts while the hidden run goes on", async () => {
  const page = await host(widget("no-signal", { ...LONG, ...ASKED, ...SHEET }));
  const slider = page.getByRole("group", { name: "Your guess" }).getByRole("slider");
  const [low, step] = await slider.evaluate((one) => [one.valueAsNumber, Number(one.step)]);
  await slider.focus();
  for (let press = 0; press < 12; press++) await page.keyboard.press("ArrowRight");
  const element = await reach(page, "running");
  assert.equal(Math.round((Number(await element.getAttribute("guess")) - low) / step), 12);
});

test("a swipe that starts on the chart scrolls the page, and a tap guesses", async () => {
  const meta = '<meta name="viewport" content="width=device-width">';
  const page = await host(`${meta}${widget("optimism", ASKED)}<p style="height: 900px">`, PHONE);
  const element = await reach(page);
  const { x, y, width, height } = await element.locator("canvas").boundingBox();
  await swipe(page, [x + width / 2, y + 0.8 * height], [x + width / 2 + 6, y + 0.4 * height]);
  await page.waitForFunction(() => scrollY > 0);
  await frames(page);
  assert.equal(await element.getAttribute("guess"), null);
  await element.locator("canvas").tap();
  await page.locator("overtune-widget[guess]").waitFor();
});
