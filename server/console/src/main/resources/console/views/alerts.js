import { quoted, rowsOf } from "../api.js";
import { element } from "../dom.js";
import { clock, moment } from "../format.js";
import { editorLink, linkTo } from "../links.js";
import { badge } from "../parts/grid.js";
import { panel } from "../parts/panel.js";

/** @import { Answer, Row } from "../api.js" */

/** @param {string} name as `schema.table` */
function tableSql(name) {
  const dot = name.indexOf(".");
  return dot < 0 ? quoted(name) : `${quoted(name.slice(0, dot))}.${quoted(name.slice(dot + 1))}`;
}

/**
 * @param {Answer} answer
 * @param {(row: Row) => (Node | string | false)[]} details
 */
function entries(answer, details) {
  return element(
    "ul",
    "entries",
    ...rowsOf(answer).map((row) =>
      element(
        "li",
        {},
        badge(row.state ?? ""),
        element("strong", {}, row.name),
        ...details(row),
        row.failure && element("span", "failure", row.failure),
      ),
    ),
  );
}

/**
 * @param {string} label
 * @param {string | null | undefined} time
 */
function when(label, time) {
  return Boolean(time) && element("span", "age", `${label} ${clock(moment(time))}`);
}

/** @param {Answer} answer of `cluster.alerts` */
export function alertList(answer) {
  return entries(answer, (row) => [
    when("since", row.since),
    Boolean(row.capture_table) &&
      element(
        "a",
        { href: linkTo("alerts", { table: row.capture_table ?? "" }) },
        "What it captured",
      ),
  ]);
}

/**
 * @param {Record<string, string>} state
 * @param {AbortSignal} signal
 */
export function alertsView(state, signal) {
  const alerts = {
    title: "Alerts",
    sql: "SELECT * FROM cluster.alerts\nORDER BY state = 'firing' DESC, state IN ('unknown', 'pending') DESC, name",
    empty: "There are no alerts.",
    live: true,
    render: alertList,
  };
  const schedules = {
    title: "Schedules",
    sql: "SELECT * FROM cluster.schedules\nORDER BY failure IS NULL, name",
    empty: "There are no scheduled tables.",
    live: true,
    render: (/** @type {Answer} */ answer) =>
      entries(answer, (row) => [
        when("last ran", row.last_run_at),
        element("a", { href: linkTo("alerts", { table: row.name ?? "" }) }, "Newest rows"),
      ]),
  };
  const example = `CREATE ALERT pool_dry EVERY '15 seconds' FOR '1 minute'
  WHEN (SELECT node_id, name, waiting FROM jvm.hikari_pools WHERE waiting > 0)
  CAPTURE (SELECT * FROM jvm.threads) INTO pool_dry_threads`;
  const kept = state.table && {
    title: `Newest rows of ${state.table}`,
    sql: `SELECT * FROM ${tableSql(state.table)}\nORDER BY snapshot_at DESC LIMIT 1000`,
    empty: "Nothing has been kept yet.",
  };
  return element(
    "div",
    {},
    kept && panel(kept, signal),
    panel(alerts, signal),
    panel(schedules, signal),
    element(
      "p",
      {},
      element("a", { href: editorLink(example) }, "Start a new alert from an example"),
    ),
  );
}
