import { element, tabs } from "../dom.js";
import { flameGraph } from "../parts/flame.js";
import { grid } from "../parts/grid.js";
import { panel } from "../parts/panel.js";

/** @import { Answer } from "../api.js" */
/** @import { Subject } from "./subject.js" */

const KINDS = [
  { title: "CPU", source: "cpu_samples", weight: "cpu_ms", empty: "No CPU time was used." },
  { title: "Allocation", source: "allocations", weight: "bytes", empty: "Nothing was allocated." },
  {
    title: "Locks",
    source: "lock_waits",
    weight: "duration_ms",
    empty: "No thread waited for a lock.",
  },
];
const LENGTHS = [5, 15, 60];
const TOP_PLACES = 5;

/** @param {Subject} subject */
export function profileTab({ where, state, link, signal }) {
  const seconds = LENGTHS.find((each) => String(each) === state.seconds) ?? 5;
  const lengths = LENGTHS.map((each) => ({
    label: `${each} seconds`,
    href: link({ seconds: String(each) }),
    current: each === seconds,
  }));
  const profiles = KINDS.map(({ title, source, weight, empty }) => ({
    title,
    sql: `SELECT node_id, app_frame, stack, sum(${weight}) AS ${weight}
FROM jvm.${source}('${seconds} seconds')
WHERE ${where}
GROUP BY 1, 2, 3 ORDER BY 4 DESC`,
    empty,
    onClick: `Profile ${title === "CPU" ? title : title.toLowerCase()}`,
    seconds,
    render: (/** @type {Answer} */ answer) =>
      element("div", {}, grid(topPlaces(answer), true), flameGraph(answer)),
  }));
  return [tabs("Length", lengths, "choice"), ...profiles.map((profile) => panel(profile, signal))];
}

/**
 * The heaviest places in the application, without their stacks.
 *
 * @param {Answer} answer
 * @returns {Answer}
 */
function topPlaces(answer) {
  const rows = [...Map.groupBy(answer.rows, (row) => JSON.stringify(row.slice(0, 2))).values()]
    .map((group) => ({
      place: group[0]?.slice(0, 2) ?? [],
      weight: group.reduce((sum, row) => sum + Number(row[3]), 0),
    }))
    .sort((a, b) => b.weight - a.weight)
    .slice(0, TOP_PLACES)
    .map(({ place, weight }) => [
      place[0] ?? null,
      place[1] ?? "(outside the application)",
      String(weight),
    ]);
  return { ...answer, columns: answer.columns.filter((column) => column.name !== "stack"), rows };
}
