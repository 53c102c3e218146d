// Reads a number as people type it.

const PERCENT = /(%|٪|percent|(percentage)?points?|pp)$/;
const PLAIN = /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d{1,3})?$/;
/** Thousands are marked by one sign, and decimals by another. */
const GROUPED = /^([-+]?[1-9]\d{0,2}([.,'’])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;

/**
 * Every number that the text can mean: none if it is no number, and two for 1,024. Where a
 * percentage is asked for, 74 means 74%, and 0.74 means either 74% or 0.74%.
 */
export function readings(typed: string, asksPercent: boolean): number[] {
  const text = typed
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s\p{Cf}]/gu, "")
    .replace(/[−–]/g, "-")
    .replace(/[٠-٩۰-۹]/g, (digit) => `${digit.charCodeAt(0) % 16}`)
    .replace("٫", ".");
  const digits = text.replace(PERCENT, "");
  const [, whole, , decimals = ""] = GROUPED.exec(digits) ?? [];
  const numbers = [
    ...(PLAIN.test(digits) ? [digits.replace(",", ".")] : []),
    ...(whole ? [`${whole.replace(/[.,'’]/g, "")}.${decimals}`] : []),
  ].map(Number);
  return numbers.filter(Number.isFinite).flatMap((number) => {
    if (digits !== text) return [number / 100];
    if (!asksPercent) return [number];
    return Math.abs(number) > 1 ? [number / 100] : [number, number / 100];
  });
}
