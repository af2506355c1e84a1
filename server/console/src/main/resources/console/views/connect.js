import { button, element } from "../dom.js";
import { panel } from "../parts/panel.js";

const TLS = location.protocol === "https:";
// A browser leaves out its default port, and our programs would assume 8765.
const PORT = location.port || (TLS ? "443" : "80");
const ADDRESS = `${location.hostname}:${PORT}`;

/** @param {string} text */
function copyable(text) {
  const code = element("code", {}, text);
  const copy = button("Copy", () => {
    // A page that is neither local nor https has no clipboard, but may still select.
    getSelection()?.selectAllChildren(code);
    void navigator.clipboard?.writeText(text);
  });
  return element("p", "copy", code, copy);
}

export function howToAttach() {
  return element(
    "div",
    {},
    element("p", {}, "On the machine of a running JVM, without a restart:"),
    copyable(`rollcall attach PID --server ${ADDRESS}${TLS ? " --tls" : ""}`),
    element("p", {}, "Or when it starts:"),
    copyable(`-javaagent:rollcall-node.jar=server=${ADDRESS}${TLS ? ",tls=true" : ""}`),
  );
}

/**
 * @param {Record<string, string>} _
 * @param {AbortSignal} signal
 */
export function connectView(_, signal) {
  const tools = element(
    "section",
    "panel",
    element("h2", {}, "Connect a tool"),
    element(
      "p",
      {},
      "With ",
      element("a", { href: "rollcall-driver.jar" }, "the JDBC driver"),
      ":",
    ),
    copyable(`jdbc:rollcall://${ADDRESS}${TLS ? "?tls=true" : ""}`),
    element("p", {}, "With any client of PostgreSQL:"),
    copyable(`psql -h ${location.hostname} -p ${PORT} -d rollcall`),
  );
  const running = {
    title: "Running statements",
    sql: `SELECT id, node_id, "user", duration_ms, query
FROM cluster.processlist
WHERE feed = 'server' AND query NOT LIKE '%FROM cluster.processlist%'
ORDER BY duration_ms DESC`,
    empty: "Nothing is running.",
  };
  const events = {
    title: "Nodes that came and went",
    sql: "SELECT time, node_id, node_service, event AS state\nFROM cluster.node_events\nORDER BY time DESC LIMIT 200",
    empty: "None yet.",
  };
  return element(
    "div",
    {},
    element(
      "div",
      "columns",
      tools,
      element("section", "panel", element("h2", {}, "Add a node"), howToAttach()),
    ),
    panel(running, signal),
    panel(events, signal),
  );
}
