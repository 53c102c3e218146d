// Every scene, for a screen reader, a keyboard, a finger and a reader who wants no motion.

import assert from "node:assert/strict";
import { test } from "node:test";
import { useScreen, viewerMarkup } from "../../tools/gallery/screens.ts";
import { assertAccessible, button, host, registry } from "./harness.js";
import { expandAll, PHONE, swipe } from "./reader.js";

const markup = await viewerMarkup();

const CONTROLS = ":is(button, input:not([type=radio]:not(:checked)), select, [role=application])";

/** Tab must visit each control on the stage. */
async function assertReachable(page, scene) {
  const controls = await page.evaluateHandle((selector) => {
    const { shadowRoot } = document.querySelector("overtune-widget");
    const all = [
      ...shadowRoot.querySelectorAll(`.stage > :not(figure) ${selector}, .plot, .forward`),
    ];
    const shown = all.filter((control) => control.checkVisibility() && !control.disabled);
    const visited = new Set();
    for (const control of shown) control.addEventListener("focus", () => visited.add(control));
    document.activeElement.blur();
    shown[0].focus();
    return { shown, visited };
  }, CONTROLS);
  // One more, for the Stop button of a run that is still going.
  const presses = await controls.evaluate(({ shown }) => shown.length);
  for (let press = 0; press < presses; press++) await page.keyboard.press("Tab");
  const missed = await controls.evaluate(({ shown, visited }) =>
    shown.filter((control) => !visited.has(control)).map((control) => control.outerHTML),
  );
  assert.deepEqual(missed, [], scene);
}

for (const { name, scenes } of await registry()) {
  test(`every scene of ${name} passes axe, and works by keyboard and by touch`, async () => {
    const page = await host(markup, { ...PHONE, isMobile: false, reducedMotion: "reduce" });
    await page.evaluate((name) => viewer.open(name), name);
    const element = page.locator("overtune-widget");
    await element.evaluate((one) => {
      window.moved = false;
      new MutationObserver(() => (moved = true)).observe(one, { attributeFilter: ["data-moving"] });
      document.body.style.paddingBottom = "600px";
    });

    for (const [index, { name: scene, file }] of scenes.entries()) {
      await page.evaluate((scene) => viewer.show({ scene, step: 10_000 }), scene);
      await assertAccessible(page);
      // That scene shows rows in place of a picture.
      if (file === "table") continue;
      assert.ok(await element.locator(`#summary-${scene}`).textContent(), `${scene} has a summary`);

      const before = await element.evaluate((one) => one.settings);
      // The corner of a picture holds nothing that a finger could drag.
      const { x, y, height } = await element.locator("canvas").boundingBox();
      await swipe(page, [x + 2, y + height - 2], [x + 2, y + height - 120]);
      await page.waitForFunction(() => scrollY > 0);
      assert.deepEqual(await element.evaluate((one) => one.settings), before, scene);
      await page.evaluate(() => scrollTo(0, 0));
      if (index === 0) continue;
      await button(page, "Back").tap();
      await page.evaluate(() => viewer.show({}));
      assert.notDeepEqual(await element.evaluate((one) => one.settings), before, scene);
    }

    await page.emulateMedia({ colorScheme: "dark" });
    await element.locator(".root.dark").waitFor();
    await useScreen(page, "laptop");
    for (const { name: scene } of scenes) {
      await page.evaluate((scene) => viewer.show({ scene, step: null }), scene);
      await assertAccessible(page);
      await assertReachable(page, scene);
    }
    assert.equal(await page.evaluate("moved"), false);

    await useScreen(page, "phone");
    await button(page, "Details").tap();
    await expandAll(element);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    await assertAccessible(page);
  });
}
