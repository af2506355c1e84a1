import { literal, quoted, rowsOf, run } from "../api.js";

/** @import { Row } from "../api.js" */

export const MOST_TABLES = 300;

/** Names for the browser and for completion. A catalog may be huge, so it is asked by prefix. */
export class Catalog {
  /** @type {Map<string, Promise<Row[]>>} */
  #answers = new Map();
  #signal;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#signal = signal;
  }

  forget() {
    this.#answers.clear();
  }

  /** @param {string} start of a table's name, with or without its schema */
  async tablesLike(start) {
    const pattern = literal(start.replace(/[\\%_]/g, "\\$&") + "%");
    const rows = await this
      .#ask(`SELECT table_schema, table_name, remarks FROM information_schema.tables
WHERE table_catalog = 'rollcall' AND (table_name ILIKE ${pattern} OR table_schema || '.' || table_name ILIKE ${pattern})
ORDER BY table_schema IN ('cluster', 'information_schema', 'pg_catalog'), 1, 2 LIMIT ${MOST_TABLES}`);
    return rows.map((row) => {
      const schema = row.table_schema ?? "";
      const name = row.table_name ?? "";
      return {
        schema,
        name,
        remark: row.remarks ?? "",
        sql: `${spelled(schema)}.${spelled(name)}`,
      };
    });
  }

  /**
   * @param {string} schema
   * @param {string} table
   */
  async columnsOf(schema, table) {
    const rows = await this
      .#ask(`SELECT column_name, data_type, remarks FROM information_schema.columns
WHERE table_catalog = 'rollcall' AND table_schema = ${literal(schema)} AND table_name = ${literal(table)}
ORDER BY ordinal_position`);
    return rows.map((row) => ({
      name: spelled(row.column_name ?? ""),
      type: row.data_type ?? "",
      remark: row.remarks ?? "",
    }));
  }

  /** @param {string} sql */
  #ask(sql) {
    const answer = this.#answers.get(sql) ?? run(sql, this.#signal).then(rowsOf);
    this.#answers.set(sql, answer);
    answer.catch(() => this.#answers.delete(sql));
    return answer;
  }
}

/** @param {string} name */
function spelled(name) {
  return /^[a-z_]\w*$/i.test(name) && name.toLowerCase() !== "user" ? name : quoted(name);
}
