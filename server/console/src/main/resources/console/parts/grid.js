import { button, element, fill, inSteps } from "../dom.js";
import { clock, moment, unitOf } from "../format.js";
import { linkTo, nodeLink } from "../links.js";

/** @import { Answer, Cell, Column } from "../api.js" */

const CELLS_AT_ONCE = 1500;
const SHORT_CELL = 120;

/**
 * A table that can be sorted.
 *
 * @param {Answer} answer
 * @param {boolean} friendly whether numbers are rounded and given units, and times are local
 */
export function grid(answer, friendly) {
  const { columns } = answer;
  const body = element("tbody");
  const foot = element("div");
  const heads = columns.map((column, i) =>
    element(
      "th",
      { className: column.sort, scope: "col", title: column.type },
      button(column.name, () => sortBy(i)),
    ),
  );

  /** @param {Cell[][]} rows */
  function show(rows) {
    fill(body);
    const step = Math.max(10, Math.ceil(CELLS_AT_ONCE / columns.length));
    fill(
      foot,
      inSteps(rows, step, body, (cells) =>
        element("tr", {}, ...columns.map((column, i) => cell(column, cells[i] ?? null, friendly))),
      ),
    );
  }

  /** @param {number} i */
  function sortBy(i) {
    const descending = heads[i]?.ariaSort !== "descending";
    heads.forEach(
      (head, at) => (head.ariaSort = at !== i ? null : descending ? "descending" : "ascending"),
    );
    const numeric = columns[i]?.sort === "number";
    /** @type {(a: Cell, b: Cell) => number} */
    const compare = (a, b) =>
      a === null || b === null
        ? Number(b === null) - Number(a === null)
        : numeric
          ? Number(a) - Number(b)
          : a.localeCompare(b);
    show(
      answer.rows.toSorted((a, b) => compare(a[i] ?? null, b[i] ?? null) * (descending ? -1 : 1)),
    );
  }

  show(answer.rows);
  const table = element("table", "grid", element("thead", {}, element("tr", {}, ...heads)), body);
  return element("div", {}, element("div", "scroll", table), foot);
}

/**
 * @param {Column} column
 * @param {Cell} value
 * @param {boolean} friendly
 */
function cell(column, value, friendly) {
  if (value === null) return element("td", `null ${column.sort}`, friendly ? "–" : "NULL");
  if (column.name === "node_id")
    return element("td", {}, element("a", { href: nodeLink(value) }, value));
  if (column.name === "node_service")
    return element("td", {}, element("a", { href: linkTo("service", { name: value }) }, value));
  if (friendly && column.name === "state") return element("td", {}, badge(value));
  if (friendly && column.sort !== "text") {
    const text = column.sort === "time" ? clock(moment(value)) : unitOf(column.name)(Number(value));
    return element("td", { className: column.sort, title: value }, text);
  }
  const firstLine = value.split("\n", 1)[0] ?? "";
  if (firstLine === value && value.length <= SHORT_CELL) return element("td", column.sort, value);
  const whole = element("pre");
  const details = element(
    "details",
    { ontoggle: () => fill(whole, value) },
    element("summary", {}, firstLine.slice(0, SHORT_CELL), " …"),
    whole,
  );
  return element("td", {}, details);
}

/** @param {string} state of a node, a thread, an alert or a schedule */
export function badge(state) {
  const bad = ["lost", "gone", "firing", "failed", "failing", "BLOCKED"].includes(state);
  const unsure = ["pending", "unknown"].includes(state);
  const good = ["up", "ok", "active", "RUNNABLE"].includes(state);
  return element("span", `badge ${bad ? "bad" : unsure ? "unsure" : good ? "good" : ""}`, state);
}
