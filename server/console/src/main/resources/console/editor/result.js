import { button, element, fill, notice } from "../dom.js";
import { counted } from "../format.js";
import { charts } from "../parts/chart.js";
import { flameGraph } from "../parts/flame.js";
import { grid } from "../parts/grid.js";
import { warningNotices } from "../parts/panel.js";

/** @import { Answer } from "../api.js" */

/** @type {Record<string, (answer: Answer) => Node>} */
const FORMS = {
  Table: (answer) => grid(answer, false),
  Chart: (answer) => charts(answer),
  "Flame graph": flameGraph,
};

/**
 * @param {Answer} answer
 * @param {string} sql
 * @param {(sql: string) => void} use puts a statement into the editor
 */
export function resultView(answer, sql, use) {
  const warnings = warningNotices(answer.warnings);
  if (answer.columns.length === 0) {
    return element(
      "div",
      {},
      warnings,
      notice(
        "empty",
        answer.written > 0 ? `Done: ${counted(answer.written, "row")} written.` : "Done.",
      ),
    );
  }
  const body = element("div");
  const choices = Object.entries(FORMS).map(([label, render]) => {
    const choice = button(label, () => {
      choices.forEach((each) => (each.ariaPressed = String(each === choice)));
      fill(body, render(answer));
    });
    return choice;
  });
  choices[0]?.click();
  const rows = counted(answer.rows.length, "row");
  const tools = element(
    "div",
    "tools",
    element("div", { className: "choice", role: "group", ariaLabel: "Show as" }, ...choices),
    element("span", { className: "age", role: "status" }, answer.more ? `The first ${rows}` : rows),
    button(answer.more ? "Download these rows" : "Download CSV", () => download(answer)),
    button("Save as table", () =>
      use(
        `CREATE TABLE saved_${new Date().toLocaleString("sv").replace(/\D/g, "")} AS\n${sql.trim()}`,
      ),
    ),
  );
  const cut =
    answer.more &&
    notice(
      "warning",
      `Only the first ${rows} are shown; the result has more. Narrow the statement, or save it as a table.`,
    );
  return element("div", {}, warnings, cut, tools, body);
}

/** @param {Answer} answer */
function download({ columns, rows }) {
  /** @type {(text: string | null, isText: boolean) => string} */
  const field = (text, isText) => {
    if (text === null || !isText) return text ?? "";
    // A spreadsheet would take such a cell for a formula.
    return `"${(/^\s*[=+\-@]|^[\t\r]/.test(text) ? "'" + text : text).replaceAll('"', '""')}"`;
  };
  const lines = [
    columns.map((column) => field(column.name, true)),
    ...rows.map((cells) => cells.map((cell, i) => field(cell, columns[i]?.sort === "text"))),
  ].map((fields) => fields.join(",") + "\r\n");
  const href = URL.createObjectURL(new Blob(["\uFEFF", ...lines], { type: "text/csv" }));
  element("a", { href, download: "rollcall.csv" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
