import { rowsOf } from "../api.js";
import { element, inSteps } from "../dom.js";
import { clock, counted, moment, unitOf } from "../format.js";
import { linkTo, nodeLink } from "../links.js";
import { sparkline } from "../parts/chart.js";
import { badge } from "../parts/grid.js";
import { panel } from "../parts/panel.js";
import { alertList } from "./alerts.js";
import { howToAttach } from "./connect.js";
import { MEASURES, outlierTest } from "./outliers.js";

/** @import { Answer, Row } from "../api.js" */
/** @typedef {{row: Row, series: number[][], odd: boolean[]}} Member */

const SERVER_SERVICE = "rollcall";
const NODES_AT_ONCE = 12;

/** A node whose last figures are older has none that could pass for current. */
const FRESH_MS = 120_000;

const NODES =
  "SELECT node_id, node_service, state, last_seen FROM cluster.nodes WHERE state <> 'left'";
const WITH_HISTORY = `SELECT n.*, h.age_ms, ${MEASURES.map((each) => `h.${each.column}`).join(", ")}
FROM (${NODES}) n
LEFT JOIN (
  SELECT node_id, (extract(epoch FROM now()) - extract(epoch FROM max(snapshot_at))) * 1000 AS age_ms,
    ${MEASURES.map(({ column }) => `string_agg(CAST(CAST(${column} AS bigint) AS text), ' ' ORDER BY snapshot_at) AS ${column}`).join(",\n    ")}
  FROM jvm.history
  WHERE snapshot_at > now() - INTERVAL '5 minutes'
  GROUP BY node_id
) h ON h.node_id = n.node_id`;

/**
 * @param {Record<string, string>} _
 * @param {AbortSignal} signal
 */
export function fleetView(_, signal) {
  const alerts = panel(
    {
      title: "Alerts that need a look",
      sql: "SELECT * FROM cluster.alerts WHERE state IN ('firing', 'unknown', 'pending')\nORDER BY state = 'firing' DESC, name",
      empty: "No alert is firing.",
      live: true,
      render: alertList,
    },
    signal,
  );
  alerts.classList.add("slim");
  const nodes = {
    title: "Nodes",
    sql: WITH_HISTORY,
    otherwise: NODES,
    empty: "No nodes.",
    live: true,
    render: fleet,
  };
  return element("div", {}, alerts, panel(nodes, signal));
}

/** @param {Answer} answer */
function fleet(answer) {
  const rows = rowsOf(answer);
  const services = [...Map.groupBy(rows, (row) => row.node_service ?? "")]
    .map(([name, own]) => ({ name, members: membersOf(own) }))
    .sort(
      (a, b) =>
        urgency(b.members[0]) - urgency(a.members[0]) ||
        Number(a.name === SERVER_SERVICE) - Number(b.name === SERVER_SERVICE) ||
        a.name.localeCompare(b.name),
    );
  const members = services.flatMap((service) => service.members);
  const missing = members.filter((member) => member.row.state !== "up").length;
  const odd = members.filter((member) => member.odd.includes(true)).length;
  const summary = element(
    "p",
    "summary",
    element("span", "badge good", `${members.length - missing} up`),
    missing > 0 && element("span", "badge bad", `${missing} lost or gone`),
    odd > 0 && element("span", "badge unsure", `${odd} unlike the siblings`),
    element("span", "age", "Small charts show the last 5 minutes."),
  );
  const heads = ["Node", "State", ...MEASURES.map((measure) => measure.title)];
  const table = element(
    "table",
    "grid fleet",
    element(
      "thead",
      {},
      element("tr", {}, ...heads.map((title) => element("th", { scope: "col" }, title))),
    ),
  );
  const more = inSteps(services, 15, table, (service) =>
    serviceRows(service.name, service.members),
  );
  const alone = services.every((service) => service.name === SERVER_SERVICE);
  return element(
    "div",
    {},
    alone
      ? element("div", "welcome", element("h3", {}, "No application has joined yet"), howToAttach())
      : summary,
    element("div", "scroll", table),
    more,
  );
}

/**
 * The most urgent first.
 *
 * @param {Row[]} rows of one service
 * @returns {Member[]}
 */
function membersOf(rows) {
  const members = rows.map((row) => {
    const fresh = row.state === "up" && Number(row.age_ms ?? Infinity) < FRESH_MS;
    const series = MEASURES.map(({ column }) =>
      fresh ? (row[column]?.split(" ").map(Number) ?? []) : [],
    );
    return { row, series, odd: MEASURES.map(() => false) };
  });
  MEASURES.forEach((measure, i) => {
    const isOdd = outlierTest(
      members.flatMap((member) => member.series[i]?.at(-1) ?? []),
      measure,
    );
    members.forEach((member) => (member.odd[i] = isOdd(member.series[i]?.at(-1) ?? 0)));
  });
  return members.sort(
    (a, b) =>
      urgency(b) - urgency(a) ||
      (a.row.node_id ?? "").localeCompare(b.row.node_id ?? "", "en", { numeric: true }),
  );
}

/** @param {Member | undefined} member */
function urgency(member) {
  if (member?.row.state === "lost") return 3;
  if (member?.row.state === "gone") return 2;
  return Number(member?.odd.includes(true));
}

/**
 * @param {string} name
 * @param {Member[]} members
 */
function serviceRows(name, members) {
  const span = MEASURES.length + 2;
  const title = element(
    "th",
    { colSpan: span, scope: "rowgroup" },
    element("a", { href: linkTo("service", { name }) }, name),
    element("span", "age", counted(members.length, "node")),
  );
  const body = element("tbody", {}, element("tr", "service", title));
  // One scale for the whole service, or every node's line would look alike.
  const tops = MEASURES.map((measure, i) =>
    Math.max(measure.notable, ...members.map((member) => Math.max(...(member.series[i] ?? [])))),
  );
  const more = inSteps(members, NODES_AT_ONCE, body, (member) => nodeRow(member, tops));
  title.append(more);
  return body;
}

/**
 * @param {Member} member
 * @param {number[]} tops
 */
function nodeRow({ row, series, odd }, tops) {
  const id = row.node_id ?? "";
  const figures =
    row.state === "up"
      ? MEASURES.map((measure, i) => {
          const values = series[i] ?? [];
          const last = values.at(-1);
          const title = odd[i] ? "Far above the other nodes of this service" : "";
          return last === undefined
            ? element("td", "null", "–")
            : element(
                "td",
                { className: odd[i] ? "odd" : "", title },
                sparkline(values, tops[i] ?? 0),
                (odd[i] ? "▲ " : "") + unitOf(measure.column)(last),
              );
        })
      : [
          element(
            "td",
            { colSpan: MEASURES.length },
            row.last_seen ? `Last heard at ${clock(moment(row.last_seen))}. ` : "",
            element("a", { href: nodeLink(id) }, "See its last minutes"),
          ),
        ];
  return element(
    "tr",
    row.state === "up" ? "" : "missing",
    element("td", {}, element("a", { href: nodeLink(id) }, id)),
    element("td", {}, badge(row.state ?? "")),
    ...figures,
  );
}
