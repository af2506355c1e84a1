import { tabs } from "../dom.js";
import { moment } from "../format.js";
import { MOST_LINES, charts } from "../parts/chart.js";
import { panel } from "../parts/panel.js";

/** @import { Answer } from "../api.js" */
/** @import { Subject } from "./subject.js" */

/** Each with its length, and the seconds that one point stands for. */
const RANGES = new Map([
  ["15 minutes", { minutes: 15, step: 15 }],
  ["1 hour", { minutes: 60, step: 30 }],
  ["6 hours", { minutes: 360, step: 120 }],
  ["1 day", { minutes: 1440, step: 600 }],
  ["2 days", { minutes: 2880, step: 1200 }],
]);

/** @param {Subject} subject */
export function historyTab({ where, state, link, signal, isNode }) {
  const range = RANGES.has(state.range ?? "") ? (state.range ?? "") : "15 minutes";
  const { minutes, step } = RANGES.get(range) ?? { minutes: 0, step: 0 };
  const recent = `${where} AND snapshot_at > now() - INTERVAL '${range}'`;
  const busiest = `
  AND node_id IN (
    SELECT node_id FROM jvm.history WHERE ${recent}
    GROUP BY node_id ORDER BY max(cpu_percent) DESC NULLS LAST LIMIT ${MOST_LINES})`;
  const history = {
    title: isNode ? "History" : `History of up to ${MOST_LINES} nodes, by their peak of CPU`,
    sql: `SELECT date_bin(INTERVAL '${step} seconds', snapshot_at, TIMESTAMPTZ '2000-01-01 00:00:00+00') AS time, node_id,
  avg(cpu_percent) AS cpu_percent, max(heap_used_bytes) AS heap_used_bytes, sum(gc_pause_ms) AS gc_pause_ms,
  max(pool_waiting) AS pool_waiting, max(threads) AS threads, max(open_files) AS open_files, max(rss_bytes) AS rss_bytes
FROM jvm.history
WHERE ${recent}${isNode ? "" : busiest}
GROUP BY 1, 2 ORDER BY 1`,
    empty:
      "Nothing was recorded in this time. A node that has just joined appears with the next snapshot.",
    live: minutes <= 60,
    render: (/** @type {Answer} */ answer) => charts(answer, spanOf(answer)),
  };
  const nodes = {
    title: isNode ? "State" : "Nodes",
    sql: `SELECT node_id, node_service, state, joined_at, last_seen, address, labels\nFROM cluster.nodes WHERE ${where} ORDER BY state = 'up', node_id`,
    empty: "The server does not know it, or has forgotten it.",
    live: true,
  };
  const choice = tabs(
    "Time",
    [...RANGES.keys()].map((each) => ({
      label: each,
      href: link({ range: each }),
      current: each === range,
    })),
    "choice",
  );
  return isNode
    ? [panel(nodes, signal), choice, panel(history, signal)]
    : [choice, panel(history, signal), panel(nodes, signal)];
}

/**
 * From the first point until now, so that a node which has fallen silent shows its gap.
 *
 * @param {Answer} answer
 * @returns {[number, number]}
 */
function spanOf(answer) {
  return [Math.min(moment(answer.rows[0]?.[0]), Date.now() - 120_000), Date.now()];
}
