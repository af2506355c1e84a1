import { button, element, fill, notice } from "../dom.js";
import { unitOf } from "../format.js";
import { methodOf, packageOf } from "./stack.js";

/** @import { Answer } from "../api.js" */

/**
 * @typedef {object} Frame
 * @property {string} name
 * @property {number} weight
 * @property {Frame | null} parent
 * @property {Map<string, Frame>} children
 */

const ROW_PX = 19;
const NARROWEST = 0.002;

/**
 * A flame graph of the column `stack`, weighted by the last numeric column. Callers are on top.
 *
 * @param {Answer} answer
 */
export function flameGraph(answer) {
  const position = (/** @type {string} */ name) =>
    answer.columns.findIndex((column) => column.name === name);
  const stack = position("stack");
  if (stack < 0) return notice("empty", "A flame graph needs a column named stack.");
  const measure = answer.columns.findLastIndex((column) => column.sort === "number");
  const unit = unitOf(answer.columns[measure]?.name ?? "");
  const own = new Set(
    answer.rows.flatMap((row) => packageOf(row[position("app_frame")] ?? null) ?? []),
  );
  const root = frame("all", null);
  for (const row of answer.rows) {
    add(
      root,
      row[stack]?.split("\n").reverse() ?? ["(no Java stack)"],
      measure < 0 ? 1 : Number(row[measure]),
    );
  }
  if (!(root.weight > 0)) return notice("empty", "The stacks have no weight.");

  const canvas = element("div", "flame");
  const found = element("span", { className: "age", role: "status" });
  const detail = element(
    "p",
    "detail",
    "Choose a frame to zoom in. The application's frames are orange.",
  );
  const search = element("input", {
    type: "search",
    placeholder: "Search frames",
    ariaLabel: "Search frames",
    oninput: () => draw(),
  });
  let zoomed = root;

  const describe = (/** @type {Frame} */ each) =>
    `${each.name}: ${unit(each.weight)}, ${((100 * each.weight) / root.weight).toFixed(1)}%`;

  /** @param {Frame} target */
  function zoom(target) {
    zoomed = target;
    draw();
    canvas.querySelector("button.zoomed")?.closest("button")?.focus({ preventScroll: true });
  }

  function draw() {
    const wanted = search.value.toLowerCase();
    const matches = (/** @type {Frame} */ each) =>
      wanted !== "" && each.name.toLowerCase().includes(wanted);
    /** @type {HTMLElement[]} */
    const boxes = [];
    let deepest = 0;
    /** @type {(each: Frame, depth: number, left: number, width: number) => void} */
    const place = (each, depth, left, width) => {
      const kind = matches(each) ? "match" : own.has(packageOf(each.name) ?? "") ? "own" : "";
      const box = button(
        each.name.split(".").slice(-2).join("."),
        () => zoom(each),
        each === zoomed ? `${kind} zoomed` : kind,
      );
      box.title = describe(each);
      box.onfocus = box.onmouseenter = () => fill(detail, box.title);
      Object.assign(box.style, {
        top: `${depth * ROW_PX}px`,
        left: `${100 * left}%`,
        width: `${100 * width}%`,
      });
      boxes.push(box);
      deepest = Math.max(deepest, depth);
    };
    /** @type {(each: Frame, depth: number, left: number) => void} */
    const descend = (each, depth, left) => {
      place(each, depth, left, each.weight / zoomed.weight);
      for (const child of [...each.children.values()].sort((a, b) => b.weight - a.weight)) {
        if (child.weight / zoomed.weight >= NARROWEST) descend(child, depth + 1, left);
        left += child.weight / zoomed.weight;
      }
    };
    const callers = callersOf(zoomed);
    callers.forEach((caller, depth) => place(caller, depth, 0, 1));
    descend(zoomed, callers.length, 0);
    canvas.replaceChildren(...boxes);
    canvas.style.height = `${(deepest + 1) * ROW_PX}px`;
    fill(found, wanted && `${((100 * weightOf(root, matches)) / root.weight).toFixed(1)}% match`);
  }

  draw();
  return element(
    "div",
    {},
    element(
      "div",
      "tools",
      search,
      found,
      button("Reset zoom", () => zoom(root)),
    ),
    detail,
    canvas,
  );
}

/**
 * @param {string} name
 * @param {Frame | null} parent
 * @returns {Frame}
 */
function frame(name, parent) {
  return { name, weight: 0, parent, children: new Map() };
}

/**
 * @param {Frame} root
 * @param {string[]} lines the outermost first
 * @param {number} weight
 */
function add(root, lines, weight) {
  if (!(weight > 0)) return;
  let at = root;
  at.weight += weight;
  for (const name of lines.map(methodOf)) {
    const child = at.children.get(name) ?? frame(name, at);
    at.children.set(name, child);
    child.weight += weight;
    at = child;
  }
}

/**
 * @param {Frame} callee
 * @returns {Frame[]}
 */
function callersOf(callee) {
  return callee.parent ? [...callersOf(callee.parent), callee.parent] : [];
}

/**
 * A match within a match counts once.
 *
 * @param {Frame} top
 * @param {(each: Frame) => boolean} matches
 * @returns {number}
 */
function weightOf(top, matches) {
  return matches(top)
    ? top.weight
    : [...top.children.values()].reduce((sum, child) => sum + weightOf(child, matches), 0);
}
