// Reads the values that are typed for one parameter. A comma may separate values, start the
// decimals or mark the thousands, so a text can have several readings.

import type { Tunable } from "../../core.ts";

export type Value = number | string | boolean | null;

const PYTHON_WORDS = new Map<string, Value>([
  ["None", null],
  ["True", true],
  ["False", false],
]);
/** Anything that separates values, but a comma between two digits. */
const SEPARATOR = /(?:[\s;]|,(?!\d)|,(?<!\d,))+/;
const DECIMAL_COMMA = /^-?\d+,\d+(e[-+]?\d+)?$/i;
const THOUSANDS = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/;

/** Each list that the text could mean for this parameter. */
export function readings(text: string, parameter?: Tunable): Value[][] {
  const bare = text.replace(/^\s*[[({](.*)[\])}]\s*$/, "$1").replaceAll("−", "-");
  const items = bare.split(SEPARATOR).filter(Boolean);
  const joined = items.filter((item) => item.includes(","));
  const allAre = (form: RegExp): boolean => joined.every((item) => form.test(item));
  const split = items.flatMap((item) => item.split(","));
  const lists = [
    (joined.length === 0 || (!bare.includes(";") && new Set(split).size === split.length)) && split,
    allAre(DECIMAL_COMMA) && !bare.includes(".") && items.map((item) => item.replace(",", ".")),
    allAre(THOUSANDS) && items.map((item) => item.replaceAll(",", "")),
  ];
  // Nobody writes a number as "000" or "05": it is the rest of one.
  const possible = lists
    .filter((list) => list !== false)
    .filter((list) => !list.some((item) => /^0\d/.test(item)))
    .map((list) => list.map(read));
  const distinct = [...new Map(possible.map((list) => [JSON.stringify(list), list])).values()];
  const suitable = distinct.filter((list) => list.every((value) => suits(value, parameter)));
  return suitable.length > 0 ? suitable : distinct.slice(0, 1);
}

export function read(text: string): Value {
  const word = text.trim().replace(/^(["'])(.*)\1$/, "$2");
  if (PYTHON_WORDS.has(word)) return PYTHON_WORDS.get(word) ?? null;
  return word !== "" && Number.isFinite(Number(word)) ? Number(word) : word;
}

export function spell(value: Value): string {
  return [...PYTHON_WORDS].find(([, meaning]) => meaning === value)?.[0] ?? String(value);
}

/** Only to choose among readings. The core says what is wrong with a value. */
function suits(value: Value, parameter: Tunable | undefined): boolean {
  if (typeof value !== "number" || !parameter?.range) return true;
  const [low, high] = parameter.range;
  return value >= low && value <= high && (!parameter.whole || Number.isInteger(value));
}
