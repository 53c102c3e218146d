// A panic in Rust reaches the user with its message and its place in the source.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, host, PATHS, reach, run, widget } from "./harness.js";

const SMALL = { rows: "60", repetitions: 4 };
const PANIC = /panicked at \S+\.rs:\d+:\d+: \w+/;

/** These two run in the page. Bytes that the core cannot decode make it panic. */
function corruptTasks() {
  window.corrupt = true;
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (request, transfer) {
    const tasks = window.corrupt ? request.tasks?.map(() => new Uint8Array(1)) : request.tasks;
    postMessage.call(this, { ...request, tasks }, transfer);
  };
}

function corruptOutcomes() {
  window.corrupt = true;
  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      this.addEventListener("message", ({ data }) => {
        if (window.corrupt) data.outcomes?.fill(new Uint8Array(0));
      });
    }
  };
}

const PLACES = {
  "on the page": { before: corruptOutcomes },
  "in a worker": { before: corruptTasks, at: PATHS.workers },
  "on threads": { before: corruptTasks, at: PATHS.threads },
};

for (const [place, options] of Object.entries(PLACES)) {
  test(`a panic ${place} is explained each time, and the next run is unharmed`, async () => {
    const page = await host("", options);
    await assert.rejects(run(page, "no-signal", SMALL), PANIC);
    await assert.rejects(run(page, "no-signal", SMALL), PANIC);
    await page.evaluate("corrupt = false");
    const expected = await run(await host(""), "no-signal", SMALL);
    assert.deepEqual((await run(page, "no-signal", SMALL)).tables, expected.tables);
  });

  test(`a widget shows a panic ${place}`, async () => {
    const element = await reach(await host(widget("no-signal", SMALL), options), "error");
    assert.match(await element.getByRole("alert").innerText(), PANIC);
  });
}

test("a thread that panics reports it itself, before plain workers try the task again", async () => {
  const page = await host("", PLACES["on threads"]);
  await assert.rejects(run(page, "no-signal", SMALL));
  assert.match(await page.evaluate(() => workers.failures[0]), PANIC);
});

test("a run that was lost can be tried again", async () => {
  const page = await host(widget("no-signal", SMALL), PLACES["in a worker"]);
  const element = await reach(page, "error");
  await page.evaluate("corrupt = false");
  await button(element, "Try again").click();
  await reach(page);
});
