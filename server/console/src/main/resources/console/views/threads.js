import { rowsOf } from "../api.js";
import { button, element } from "../dom.js";
import { counted } from "../format.js";
import { badge } from "../parts/grid.js";
import { panel } from "../parts/panel.js";
import { stackLines } from "../parts/stack.js";

/** @import { Answer, Row } from "../api.js" */
/** @import { Subject } from "./subject.js" */

/** @param {Subject} subject */
export function threadsTab({ where, signal, isNode }) {
  const dump = {
    title: "Threads, grouped by stack",
    sql: `SELECT node_id, state, virtual, app_frame, stack, lock_owner, lock_owner_id,
  count(*) AS threads, min(name) AS example, bool_or(deadlocked) AS deadlocked,
  string_agg(CAST(id AS text), ' ') FILTER (WHERE NOT virtual OR app_frame IS NOT NULL AND lock_owner IS NULL) AS ids
FROM jvm.threads
WHERE ${where}
GROUP BY 1, 2, 3, 4, 5, 6, 7
ORDER BY lock_owner IS NULL, state <> 'BLOCKED', app_frame IS NULL, threads DESC`,
    empty: "No threads.",
    onClick: "Take a thread dump",
    render: (/** @type {Answer} */ answer) => groups(rowsOf(answer), isNode),
  };
  return [panel(dump, signal)];
}

/**
 * @param {Row[]} rows
 * @param {boolean} isNode
 */
function groups(rows, isNode) {
  /** @param {Row} waiter */
  const showOwner = (waiter) => {
    const at = rows.findIndex(
      (row) =>
        row.node_id === waiter.node_id && row.ids?.split(" ").includes(waiter.lock_owner_id ?? ""),
    );
    const group = all[at];
    if (group) {
      group.open = true;
      group.hidden = false;
      group.querySelector("summary")?.focus();
    }
  };
  const all = rows.map((row) => {
    const stack = element("div");
    const summary = element(
      "summary",
      {},
      element(
        "strong",
        "count",
        counted(Number(row.threads), row.virtual === "true" ? "virtual thread" : "thread"),
      ),
      badge(row.state ?? ""),
      row.deadlocked === "true" && element("span", "badge bad", "deadlocked"),
      element(
        row.app_frame ? "mark" : "code",
        {},
        row.app_frame ?? row.stack?.split("\n", 1)[0] ?? "no Java code",
      ),
      element("span", "age", [!isNode && row.node_id, row.example].filter(Boolean).join(" · ")),
      row.lock_owner !== null &&
        button(`waits for ${row.lock_owner}`, () => showOwner(row), "link"),
    );
    return element(
      "details",
      {
        className: "threads",
        ontoggle: () => stack.replaceChildren(stackLines(row.stack ?? "", row.app_frame ?? null)),
      },
      summary,
      stack,
    );
  });
  const filter = element("input", {
    type: "search",
    placeholder: "Filter by frame or name",
    ariaLabel: "Filter by frame or name",
    oninput: () =>
      rows.forEach((row, i) =>
        all[i]?.toggleAttribute(
          "hidden",
          !`${row.stack} ${row.example}`.toLowerCase().includes(filter.value.toLowerCase()),
        ),
      ),
  });
  const total = rows.reduce((sum, row) => sum + Number(row.threads), 0);
  return element(
    "div",
    {},
    element(
      "div",
      "tools",
      filter,
      element("span", "age", `${counted(total, "thread")} in ${counted(rows.length, "group")}`),
    ),
    ...all,
  );
}
