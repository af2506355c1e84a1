/** @import { Question } from "../parts/panel.js" */

const RECENT = "time > now() - INTERVAL '15 minutes'";

/**
 * The tabs of a node or service that are plain tables, given the condition that chooses its nodes.
 *
 * @type {Record<string, (where: string) => Question[]>}
 */
export const QUESTIONS = {
  Pools: (where) => [
    {
      title: "Connection pools",
      sql: `SELECT node_id, name, waiting, active, idle, max_size\nFROM jvm.hikari_pools WHERE ${where}\nORDER BY waiting DESC, active DESC`,
      empty: "There is no HikariCP pool.",
    },
    {
      title: "Executors",
      sql: `SELECT node_id, name, queued, active, size, max_size, class_name\nFROM jvm.executors WHERE ${where}\nORDER BY queued DESC NULLS LAST, active DESC`,
      empty: "There is no thread pool.",
    },
    {
      title: "Who holds connections",
      sql: `SELECT node_id, app_frame, count(*) AS connections, max(held_ms) AS longest_ms\nFROM jvm.connections WHERE ${where}\nGROUP BY 1, 2 ORDER BY longest_ms DESC`,
      empty: "No connection is borrowed.",
    },
  ],
  Memory: (where) => [
    {
      title: "Largest collections",
      sql: `SELECT node_id, path, size, class_name\nFROM jvm.collections WHERE ${where}\nORDER BY size DESC NULLS LAST LIMIT 50`,
      empty: "None was found.",
      onClick: "Find collections",
    },
    {
      title: "Longest recent pauses",
      sql: `SELECT node_id, time, duration_ms, collector, cause, before_bytes, after_bytes\nFROM jvm.gc_pauses WHERE ${where}\nORDER BY duration_ms DESC LIMIT 10`,
      empty: "There was no pause.",
    },
    {
      title: "The process",
      sql: `SELECT node_id, rss_bytes, memory_limit_bytes, direct_bytes, open_files, max_files, sockets, cpu_limit, throttled_ms\nFROM jvm.os WHERE ${where}\nORDER BY open_files DESC`,
      empty: "No node answered.",
    },
  ],
  Statements: (where) => [
    {
      title: "Slowest statements of the last 15 minutes",
      sql: `SELECT node_id, time, duration_ms, db, query\nFROM cluster.slow_query WHERE ${where} AND ${RECENT}\nORDER BY duration_ms DESC LIMIT 50`,
      empty: "None was slow.",
    },
    {
      title: "By total time",
      sql: `SELECT min(query) AS query, sum(executions) AS executions, sum(failures) AS failures, sum(total_ms) AS total_ms, max(max_ms) AS max_ms\nFROM cluster.statement_summary WHERE ${where}\nGROUP BY digest ORDER BY total_ms DESC LIMIT 50`,
      empty: "None has run.",
    },
  ],
  Routes: (where) => [
    {
      title: "Routes of the last 15 minutes",
      sql: `SELECT node_id, method, route, count(*) AS requests, count(*) FILTER (WHERE status >= 500) AS failures,
  approx_percentile(duration_ms, 0.5) AS p50_ms, approx_percentile(duration_ms, 0.99) AS p99_ms
FROM jvm.http_requests WHERE ${where} AND ${RECENT}
GROUP BY 1, 2, 3 ORDER BY p99_ms DESC LIMIT 200`,
      empty: "There was no request.",
    },
  ],
  Errors: (where) => [
    {
      title: "Exceptions, logged or not",
      sql: `SELECT node_id, class_name, app_frame, sum(count) AS exceptions, min(stack) AS stack\nFROM jvm.exceptions('5 seconds') WHERE ${where}\nGROUP BY 1, 2, 3 ORDER BY exceptions DESC LIMIT 50`,
      empty: "No exception was made.",
      onClick: "Watch exceptions",
      seconds: 5,
    },
    {
      title: "Logged in the last 15 minutes",
      sql: `SELECT node_id, level, logger, count(*) AS events, max(time) AS last, min(message) AS example, min(exception) AS exception\nFROM jvm.log_events WHERE ${where} AND ${RECENT}\nGROUP BY 1, 2, 3 ORDER BY events DESC LIMIT 50`,
      empty: "No warning or error was logged.",
    },
  ],
  Libraries: (where) => [
    {
      title: "Libraries, those of which there are several versions first",
      sql: `SELECT group_id, artifact_id, version, count(DISTINCT node_id) AS nodes, min(node_id) AS node_id
FROM jvm.libraries WHERE ${where}
GROUP BY 1, 2, 3
ORDER BY count(*) OVER (PARTITION BY group_id, artifact_id) DESC, artifact_id, nodes`,
      empty: "None was found.",
    },
  ],
};
