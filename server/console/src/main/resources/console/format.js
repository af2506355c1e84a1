/** @import { Cell } from "./api.js" */

const BYTE_UNITS = ["B", "KB", "MB", "GB", "TB"];
const ROUGH = new Intl.NumberFormat("en", {
  maximumSignificantDigits: 3,
  maximumFractionDigits: 0,
  roundingPriority: "morePrecision",
});

const BRIEF = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** @param {number} value */
export function number(value) {
  if (Math.abs(value) >= 1e6) return BRIEF.format(value);
  return ROUGH.format(Math.abs(value) < 0.005 ? 0 : value);
}

/** @param {number} value */
export function bytes(value) {
  const power = Math.max(
    0,
    Math.min(BYTE_UNITS.length - 1, Math.floor(Math.log2(Math.abs(value)) / 10)),
  );
  return `${number(value / 1024 ** power)} ${BYTE_UNITS[power]}`;
}

/** @param {number} value */
export function millis(value) {
  return value < 1000 ? `${number(value)} ms` : `${number(value / 1000)} s`;
}

/** @param {number} value */
export function percent(value) {
  return `${Math.round(value)}%`;
}

/**
 * How a column's numbers read best, by the end of its name.
 *
 * @param {string} name
 * @returns {(value: number) => string}
 */
export function unitOf(name) {
  if (name.endsWith("bytes")) return bytes;
  if (name.endsWith("_ms")) return millis;
  return name.endsWith("percent") ? percent : number;
}

/**
 * A date or timestamp as milliseconds. Digits without an offset count as the browser's.
 *
 * @param {Cell | undefined} text
 */
export function moment(text) {
  return Date.parse((text ?? "").replace(" ", "T").replace(/(T.*[+-]\d\d)$/, "$1:00"));
}

/**
 * In the browser's zone, and with the date unless it is today.
 *
 * @param {number} time
 */
export function clock(time) {
  const date = new Date(time);
  const today = date.toDateString() === new Date().toDateString();
  return today ? date.toLocaleTimeString("sv") : date.toLocaleString("sv");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
