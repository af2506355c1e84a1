import { element, inSteps, notice } from "../dom.js";
import { bytes, moment, unitOf } from "../format.js";

/** @import { Answer } from "../api.js" */
/** @typedef {{label: string, points: Map<number, number>}} Line */

const COLOURS = [
  "#3b74f0",
  "#e8710a",
  "#12a150",
  "#d6336c",
  "#8e5cf0",
  "#0ca6b8",
  "#b08900",
  "#7b8794",
];
const HEIGHT = 190;
const POWERS_OF_TWO = Array.from({ length: 53 }, (_, power) => 2 ** power);
export const MOST_LINES = COLOURS.length;

/**
 * Lines over time. Where a line has no point for long, it is broken: a gap is not a value.
 *
 * @param {Line[]} lines by milliseconds
 * @param {(value: number) => string} unit
 * @param {[number, number]} [span]
 */
export function timeChart(lines, unit, span) {
  const times = [...new Set(lines.flatMap((line) => [...line.points.keys()]))].sort(
    (a, b) => a - b,
  );
  const steps = times.slice(1).map((time, i) => time - (times[i] ?? time));
  const usual = steps.toSorted((a, b) => a - b)[steps.length >> 1] ?? 0;
  const withGaps = times.flatMap((time, i) =>
    (steps[i] ?? 0) > 3 * usual ? [time, time + usual] : [time],
  );
  const style = getComputedStyle(document.body);
  const axis = {
    stroke: style.getPropertyValue("--soft"),
    grid: { stroke: style.getPropertyValue("--line"), width: 1 },
    ticks: { show: false },
  };
  const holder = element("div", "chart");
  const plot = new uPlot(
    {
      width: 300,
      height: HEIGHT,
      ms: 1,
      cursor: { y: false },
      scales: {
        x: span ? { min: span[0], max: span[1] } : {},
        y: { range: (_, low, high) => [Math.min(0, low), high > 0 ? high * 1.1 : 1] },
      },
      axes: [
        {
          ...axis,
          space: 90,
          size: 28,
          values: (_, ticks, __, ___, step) => ticks.map((tick) => tickLabel(tick, step)),
        },
        {
          ...axis,
          ...(unit === bytes && { incrs: POWERS_OF_TWO }),
          size: 64,
          values: (_, ticks) => ticks.map(unit),
        },
      ],
      series: [
        {
          label: "time",
          value: (_, time) => (time === null ? "" : new Date(time).toLocaleString("sv")),
        },
        ...lines.map((line, i) => ({
          label: line.label,
          stroke: COLOURS[i % COLOURS.length] ?? "",
          width: 1.75,
          value: (/** @type {unknown} */ _, /** @type {number | null} */ value) =>
            value === null ? "" : unit(value),
        })),
      ],
    },
    [withGaps, ...lines.map((line) => withGaps.map((time) => line.points.get(time) ?? null))],
    holder,
  );
  const watcher = new ResizeObserver(() => {
    if (holder.isConnected) {
      plot.setSize({ width: holder.clientWidth, height: HEIGHT });
    } else {
      watcher.disconnect();
      plot.destroy();
    }
  });
  watcher.observe(holder);
  return holder;
}

/**
 * @param {number} time
 * @param {number} step between ticks
 */
function tickLabel(time, step) {
  const text = new Date(time).toLocaleString("sv");
  if (step >= 86_400_000) return text.slice(0, 10);
  return step >= 3 * 3_600_000 ? text.slice(5, 16) : text.slice(11, step >= 60_000 ? 16 : 19);
}

/**
 * One column's lines: one for each combination of the text columns.
 *
 * @param {Answer} answer with a time column
 * @param {number} measure the column's position
 * @returns {Line[]}
 */
export function linesOf(answer, measure) {
  const time = answer.columns.findIndex((column) => column.sort === "time");
  /** @type {Map<string, Line>} */
  const lines = new Map();
  for (const row of answer.rows.filter(
    (cells) => cells[measure] !== null && cells[time] !== null,
  )) {
    const label = labelOf(answer, row) || (answer.columns[measure]?.name ?? "");
    const line = lines.get(label) ?? { label, points: new Map() };
    lines.set(label, line);
    line.points.set(moment(row[time]), Number(row[measure]));
  }
  return [...lines.values()].sort((a, b) => a.label.localeCompare(b.label));
}

/**
 * @param {Answer} answer
 * @param {Answer["rows"][number]} row
 */
function labelOf(answer, row) {
  return row
    .filter((_, i) => answer.columns[i]?.sort === "text")
    .map((cell) => cell ?? "NULL")
    .join(" · ");
}

/**
 * A chart for each numeric column: lines where there is a time, and else bars.
 *
 * @param {Answer} answer
 * @param {[number, number]} [span]
 */
export function charts(answer, span) {
  const overTime = answer.columns.some((column) => column.sort === "time");
  const figures = answer.columns.flatMap((column, i) => {
    if (column.sort !== "number") return [];
    const caption = element("figcaption", {}, column.name);
    return [
      element(
        "figure",
        {},
        caption,
        ...(overTime ? lineFigure(answer, i, span) : barFigure(answer, i)),
      ),
    ];
  });
  return figures.length > 0
    ? element("div", "charts", ...figures)
    : notice("empty", "A chart needs a column of numbers.");
}

/**
 * @param {Answer} answer
 * @param {number} measure
 * @param {[number, number]} [span]
 */
function lineFigure(answer, measure, span) {
  const lines = linesOf(answer, measure);
  const points = lines.reduce((sum, line) => sum + line.points.size, 0);
  const values = answer.rows.filter((row) => row[measure] !== null).length;
  return [
    lines.length > MOST_LINES &&
      notice("warning", `Only ${MOST_LINES} of ${lines.length} lines are drawn.`),
    points < values &&
      notice(
        "warning",
        "Some rows share a time and a line, and only the last of them is drawn; group them.",
      ),
    lines.length === 0
      ? notice("empty", "No values.")
      : timeChart(lines.slice(0, MOST_LINES), unitOf(answer.columns[measure]?.name ?? ""), span),
  ];
}

/**
 * @param {Answer} answer
 * @param {number} measure
 */
function barFigure(answer, measure) {
  const unit = unitOf(answer.columns[measure]?.name ?? "");
  const most = Math.max(...answer.rows.map((row) => Math.abs(Number(row[measure])))) || 1;
  const bars = element("div", "bars");
  const more = inSteps(answer.rows, 30, bars, (row) => {
    const value = Number(row[measure]);
    const bar = element("span", value < 0 ? "bar negative" : "bar");
    bar.style.width = `${(100 * Math.abs(value)) / most}%`;
    const label = labelOf(answer, row);
    return element(
      "div",
      {},
      element("span", { title: label }, label),
      element("span", {}, bar),
      element("span", "number", row[measure] === null ? "NULL" : unit(value)),
    );
  });
  return [bars, more];
}

/**
 * A line without axes, from zero to the given top.
 *
 * @param {number[]} values
 * @param {number} top
 */
export function sparkline(values, top) {
  const space = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(space, "svg");
  const heights = values.length === 1 ? [...values, ...values] : values;
  const points = heights
    .map((value, i) => `${(72 * i) / (heights.length - 1)},${20 - (20 * value) / (top || 1)}`)
    .join(" ");
  svg
    .appendChild(document.createElementNS(space, "polygon"))
    .setAttribute("points", `0,21 ${points} 72,21`);
  svg.appendChild(document.createElementNS(space, "polyline")).setAttribute("points", points);
  svg.setAttribute("viewBox", "0 -1 72 22");
  svg.setAttribute("class", "spark");
  svg.ariaHidden = "true";
  return svg;
}
