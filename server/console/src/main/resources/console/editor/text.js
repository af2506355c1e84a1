/** @import { Catalog } from "./catalog.js" */

const WORD_BEFORE = /[\w.]*$/;

/**
 * @param {HTMLElement} holder
 * @param {string} text
 * @param {Catalog} catalog
 * @param {{run: () => void, cancel: () => void}} actions
 */
export function createEditor(holder, text, catalog, actions) {
  const complete = () =>
    editor.showHint({ hint: () => hints(editor, catalog), completeSingle: false });
  /** @type {CodeMirror.Editor} */
  const editor = CodeMirror(holder, {
    value: text,
    mode: "text/x-pgsql",
    lineNumbers: true,
    lineWrapping: true,
    screenReaderLabel: "SQL",
    // Tab leaves the editor, as it does everything else.
    extraKeys: {
      "Ctrl-Enter": actions.run,
      "Cmd-Enter": actions.run,
      Esc: actions.cancel,
      "Ctrl-Space": complete,
      Tab: false,
      "Shift-Tab": false,
    },
  });
  editor.on(
    "inputRead",
    (_, change) => change.text[0] === "." && /[a-z_]\.$/i.test(wordBefore(editor)) && complete(),
  );
  return editor;
}

/** @param {CodeMirror.Editor} editor */
function wordBefore(editor) {
  const { line, ch } = editor.getCursor();
  return WORD_BEFORE.exec(editor.getLine(line).slice(0, ch))?.[0] ?? "";
}

/**
 * Tables, and the columns of those that the statement names.
 *
 * @param {CodeMirror.Editor} editor
 * @param {Catalog} catalog
 * @returns {Promise<CodeMirror.Hints>}
 */
async function hints(editor, catalog) {
  const to = editor.getCursor();
  const word = wordBefore(editor).toLowerCase();
  const last = word.slice(word.lastIndexOf(".") + 1);
  const named = [
    ...statementAtCursor(editor).sql.matchAll(/\b(?:from|join)\s+(?:(\w+)\.)?(\w+)/gi),
  ];
  const [tables, ...columns] = await Promise.all([
    catalog.tablesLike(word).catch(() => []),
    ...named.map(([, schema = "public", table = ""]) =>
      catalog.columnsOf(schema, table).catch(() => []),
    ),
  ]);
  const names = new Set(
    columns
      .flat()
      .map((column) => column.name)
      .filter((name) => name.toLowerCase().startsWith(last)),
  );
  const list = [
    ...[...names].map((text) => ({ text, from: { line: to.line, ch: to.ch - last.length } })),
    ...tables.map((table) => ({ text: table.sql, className: "table" })),
  ];
  return { list, from: { line: to.line, ch: to.ch - word.length }, to };
}

/**
 * The selection, or else the statement between the semicolons around the cursor.
 *
 * @param {CodeMirror.Editor} editor
 * @returns {{sql: string, from: CodeMirror.Position}}
 */
export function statementAtCursor(editor) {
  if (editor.somethingSelected())
    return { sql: editor.getSelection(), from: editor.getCursor("from") };
  const text = editor.getValue();
  const cursor = editor.indexFromPos(editor.getCursor());
  const ends = [...text.matchAll(/;/g)]
    .map((match) => match.index + 1)
    .filter(
      (end) => !/string|comment/.test(editor.getTokenAt(editor.posFromIndex(end), true).type ?? ""),
    );
  const statements = [0, ...ends]
    .map((start, i) => ({ start, end: ends[i] ?? text.length }))
    .filter(({ start, end }) => text.slice(start, end).trim());
  const { start = 0, end = 0 } =
    statements.find((each) => cursor <= each.end) ?? statements.at(-1) ?? {};
  const first = start + Math.max(0, text.slice(start, end).search(/\S/));
  return { sql: text.slice(first, end).replace(/;$/, ""), from: editor.posFromIndex(first) };
}

/**
 * @param {CodeMirror.Editor} editor
 * @param {CodeMirror.Position | null} place
 */
export function markError(editor, place) {
  editor.getAllMarks().forEach((mark) => mark.clear());
  if (place) {
    const { line, ch } = place;
    const length = /^[\w.]+/.exec((editor.getLine(line) ?? "").slice(ch))?.[0].length ?? 1;
    editor.markText({ line, ch }, { line, ch: ch + length }, { className: "mistake" });
    editor.scrollIntoView({ line, ch });
  }
}
