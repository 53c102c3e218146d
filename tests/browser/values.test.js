// What is typed into the space editor. It needs no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { readings } from "../../www/widget/controls/values.ts";

const REAL = { range: [1e-12, 1e12], whole: false };
const WHOLE = { range: [1, 1e4], whole: true };

test("a text with one meaning is read as meant", () => {
  for (const [text, expected, parameter = REAL] of [
    ["1,5; 2,5", "[1.5,2.5]"],
    ["1,5, 2,5", "[1.5,2.5]"],
    ["[1, 10]", "[1,10]"],
    ["(0.1,1,10,)", "[0.1,1,10]"],
    ["1,10,100", "[1,10,100]"],
    ["0,001", "[0.001]"],
    ["0,1 0,5", "[0.1,0.5]"],
    ["1,000,000", "[1000000]"],
    ["0.5, 1,000", "[0.5,1000]"],
    ["1e-3 1e3", "[0.001,1000]"],
    ["['scale', \"auto\", None]", '["scale","auto",null]'],
    ["3,5", "[3,5]", WHOLE],
  ]) {
    assert.equal(JSON.stringify(readings(text, parameter)), `[${expected}]`, text);
  }
});

test("a text with several meanings gives them all, and one with none gives none", () => {
  assert.deepEqual(readings("1,000", REAL), [[1], [1000]]);
  assert.deepEqual(readings("1,5", REAL), [[1, 5], [1.5]]);
  assert.deepEqual(readings("10,100", REAL), [[10, 100], [10.1], [10100]]);
  assert.deepEqual(readings("1 000", REAL), []);
});

test("a list that the editor has written reads back as itself", () => {
  let state = 7;
  const draw = (below) => {
    state = (state * 48271) % 2147483647;
    return state % below;
  };
  for (let round = 0; round < 500; round++) {
    const values = Array.from({ length: 1 + draw(5) }, () => (1 + draw(2000)) / 10 ** draw(10));
    assert.deepEqual(readings(values.join(", "), REAL), [values]);
  }
});
