const KEY = "rollcall.statements";
const MOST = 50;

/** @returns {string[]} the newest first */
export function earlierStatements() {
  return JSON.parse(localStorage.getItem(KEY) ?? "[]");
}

/** @param {string} sql */
export function remember(sql) {
  if (sql.length < 20_000) {
    localStorage.setItem(
      KEY,
      JSON.stringify([sql, ...earlierStatements().filter((each) => each !== sql)].slice(0, MOST)),
    );
  }
}

/** They may hold what the next user of this browser must not see. */
export function forgetStatements() {
  localStorage.removeItem(KEY);
}
