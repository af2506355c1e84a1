/** @typedef {{name: string, type: string, sort: "number" | "time" | "text"}} Column */
/** @typedef {string | null} Cell */
/** @typedef {Record<string, Cell>} Row */

/**
 * @typedef {object} Answer
 * @property {Column[]} columns none for a statement that gives no rows
 * @property {Cell[][]} rows
 * @property {boolean} more whether the result goes on beyond these rows
 * @property {number} written
 * @property {string[]} warnings
 * @property {Record<string, string>} settings those of the session afterwards
 */

/**
 * @typedef {object} Session
 * @property {string | null} user null on a server without users
 * @property {string} server
 * @property {string} version
 */

/** The server said no, or could not be reached. */
export class Failure extends Error {
  /**
   * @param {string} message
   * @param {string} state an SQLSTATE
   */
  constructor(message, state) {
    super(message);
    this.state = state;
  }
}

export const UNREACHABLE = "08006";
export const LOGIN_NEEDED = "28000";

/**
 * @param {string} action
 * @param {object} body
 * @param {AbortSignal} [signal] aborting closes the socket, which cancels the statement
 * @returns {Promise<unknown>}
 */
async function call(action, body, signal) {
  /** @type {{failure?: {message: string, state: string}}} */
  let reply;
  try {
    const response = await fetch(`console/api/${action}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
      signal: signal ?? null,
    });
    reply = response.headers.get("Content-Type")?.startsWith("application/json")
      ? await response.json()
      : {
          failure: {
            message: await response.text(),
            state: response.status < 500 ? "42501" : UNREACHABLE,
          },
        };
  } catch {
    signal?.throwIfAborted();
    throw new Failure("The server cannot be reached.", UNREACHABLE);
  }
  if (reply.failure) {
    if (reply.failure.state === LOGIN_NEEDED && action === "sql") {
      dispatchEvent(new Event("loggedout"));
    }
    throw new Failure(reply.failure.message, reply.failure.state);
  }
  return reply;
}

export function session() {
  return /** @type {Promise<Session>} */ (call("session", {}));
}

/**
 * @param {string} user
 * @param {string} password
 */
export function logIn(user, password) {
  return call("login", { user, password });
}

export function logOut() {
  return call("logout", {});
}

/** A view must come up while a node is frozen, and must not fill the slow log. */
const VIEW_SETTINGS = {
  partial_results: "true",
  node_timeout_ms: "3000",
  slow_threshold_ms: "999999999",
};

/**
 * @param {string} sql
 * @param {AbortSignal} signal
 * @param {Record<string, string>} [settings]
 */
export function run(sql, signal, settings = VIEW_SETTINGS) {
  return /** @type {Promise<Answer>} */ (call("sql", { sql, settings }, signal));
}

/**
 * @param {Answer} answer
 * @returns {Row[]}
 */
export function rowsOf(answer) {
  return answer.rows.map((cells) =>
    Object.fromEntries(answer.columns.map((column, i) => [column.name, cells[i] ?? null])),
  );
}

/** @param {string} text */
export function literal(text) {
  return `'${text.replaceAll("'", "''")}'`;
}

/** @param {string} name */
export function quoted(name) {
  return `"${name.replaceAll('"', '""')}"`;
}
