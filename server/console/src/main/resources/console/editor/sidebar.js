import { button, element, fill, notice } from "../dom.js";
import { failureNotice } from "../parts/panel.js";
import { MOST_TABLES } from "./catalog.js";
import { earlierStatements } from "./earlier.js";

/** @import { Catalog } from "./catalog.js" */
/** @typedef {(sql: string) => void} Use */

/**
 * Tables, the cookbook and earlier statements. Choosing one puts it into the editor.
 *
 * @param {Catalog} catalog
 * @param {Use} use
 * @param {AbortSignal} signal
 */
export function sidebar(catalog, use, signal) {
  const tables = element("div");
  const recipes = element("div");
  const earlier = element("div");
  const search = element("input", {
    type: "search",
    placeholder: "Find a table",
    ariaLabel: "Find a table",
    oninput: () => void showTables(),
  });
  let listed = "";

  async function showTables() {
    const wanted = search.value;
    try {
      const found = await catalog.tablesLike(wanted);
      const names = found.map((table) => table.sql).join();
      if (wanted === search.value && names !== listed) {
        listed = names;
        const note =
          found.length === 0
            ? "No table starts so."
            : found.length === MOST_TABLES && "There are more; type the start of a name.";
        fill(
          tables,
          ...found.map((table) => tableEntry(table, catalog, use)),
          note && notice("empty", note),
        );
      }
    } catch (failure) {
      listed = "?";
      fill(tables, failureNotice(failure));
    }
  }

  function renew() {
    fill(
      earlier,
      ...earlierStatements().map((sql) =>
        Object.assign(
          button(sql.replace(/\s+/g, " "), () => use(sql), "entry code"),
          { title: sql },
        ),
      ),
    );
    void showTables();
  }

  fetch("console/cookbook.md", { signal })
    .then((response) => response.text())
    .then(
      (page) => fill(recipes, ...recipesIn(page, use)),
      () => fill(recipes, notice("offline", "The cookbook could not be loaded.")),
    );
  renew();
  /** @type {(title: string, open: boolean, ...content: Node[]) => Node} */
  const part = (title, open, ...content) =>
    element("details", { className: "part", open }, element("summary", {}, title), ...content);
  return {
    renew,
    element: element(
      "aside",
      {},
      part("Cookbook", true, recipes),
      part("Tables", true, search, tables),
      part("Earlier statements", false, earlier),
    ),
  };
}

/**
 * @param {{schema: string, name: string, remark: string, sql: string}} table
 * @param {Catalog} catalog
 * @param {Use} use
 */
function tableEntry(table, catalog, use) {
  const columns = element("div", "fields");
  const load = () =>
    catalog.columnsOf(table.schema, table.name).then(
      (found) =>
        fill(
          columns,
          button("Select from it", () => use(`SELECT * FROM ${table.sql} LIMIT 100`), "link"),
          ...found.map((column) =>
            element(
              "div",
              { title: column.remark },
              column.name,
              element("span", "age", column.type.toLowerCase()),
            ),
          ),
        ),
      (failure) => fill(columns, failureNotice(failure)),
    );
  return element(
    "details",
    { ontoggle: load },
    element("summary", { title: table.remark }, `${table.schema}.${table.name}`),
    columns,
  );
}

/**
 * Each statement of the cookbook under its heading, in the groups that the page has.
 *
 * @param {string} page in Markdown
 * @param {Use} use
 */
function recipesIn(page, use) {
  /** @type {Map<string, Node[]>} */
  const groups = new Map();
  let group = "";
  let title = "";
  for (const [, level, heading, sql] of page.matchAll(
    /^(##+) (.*)$|^```sql\r?\n([^]*?)\r?\n```/gm,
  )) {
    if (heading) {
      title = heading.replaceAll("`", "");
      group = level === "##" ? title : group;
    } else if (sql) {
      groups.set(group, [...(groups.get(group) ?? []), button(title, () => use(sql), "entry")]);
    }
  }
  return [...groups].map(([name, entries]) =>
    element("details", {}, element("summary", {}, name), ...entries),
  );
}
