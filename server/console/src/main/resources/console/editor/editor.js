import { Failure, run } from "../api.js";
import { button, element, fill, notice } from "../dom.js";
import { linkTo } from "../links.js";
import { failureNotice } from "../parts/panel.js";
import { Catalog } from "./catalog.js";
import { remember } from "./earlier.js";
import { resultView } from "./result.js";
import { sidebar } from "./sidebar.js";
import { createEditor, markError, statementAtCursor } from "./text.js";

/** @import { Answer } from "../api.js" */

/**
 * What SET and USE have changed. Each statement has a connection of its own, so the page keeps it.
 *
 * @type {Record<string, string>}
 */
let settings = { partial_results: "true" };

/**
 * The link holds the text. Opening it runs nothing, since anyone can send a link.
 *
 * @param {Record<string, string>} state
 * @param {AbortSignal} signal
 */
export function editorView(state, signal) {
  const catalog = new Catalog(signal);
  const holder = element("div", "editor");
  const result = element(
    "section",
    { className: "result", ariaLabel: "Result" },
    notice(
      "empty",
      "Ctrl+Enter runs the statement at the cursor. Ctrl+Space completes names, and Esc cancels.",
    ),
  );
  const cancel = button("Cancel", () => running?.abort());
  const clock = element("span", { className: "age", role: "timer" });
  const editor = createEditor(holder, state.q ?? "", catalog, {
    run: () => void start(""),
    cancel: () => running?.abort(),
  });
  const side = sidebar(catalog, use, signal);
  /** @type {AbortController | null} */
  let running = null;

  /** @param {string} sql */
  function use(sql) {
    history.pushState(null, "", linkTo("sql", { q: sql }));
    editor.setValue(sql);
    editor.focus();
  }

  /** @param {string} prefix */
  async function start(prefix) {
    const { sql, from } = statementAtCursor(editor);
    if (running || !sql.trim()) return;
    const own = (running = new AbortController());
    const began = performance.now();
    const tick = () => fill(clock, `${((performance.now() - began) / 1000).toFixed(2)} s`);
    const ticker = setInterval(tick, 100);
    cancel.disabled = false;
    result.classList.add("stale");
    result.ariaBusy = "true";
    markError(editor, null);
    try {
      // On a line of its own, the prefix shifts no column of an error's place.
      const answer = await run(
        prefix ? `${prefix}\n${sql}` : sql,
        AbortSignal.any([signal, own.signal]),
        settings,
      );
      settings = answer.settings;
      fill(result, resultView(answer, sql, use));
      if (answer.columns.length === 0) catalog.forget();
    } catch (failure) {
      if (failure instanceof Failure) {
        // The server counts within the statement, and the reader within the editor.
        failure.message = failure.message.replace(
          / at line (\d+), column (\d+)/,
          (_, line, column) => {
            const below = Number(line) - (prefix ? 2 : 1);
            const place = {
              line: from.line + below,
              ch: Number(column) - 1 + (below === 0 ? from.ch : 0),
            };
            markError(editor, place);
            return ` at line ${place.line + 1}, column ${place.ch + 1}`;
          },
        );
      }
      fill(result, own.signal.aborted ? notice("empty", "Cancelled.") : failureNotice(failure));
    }
    clearInterval(ticker);
    tick();
    running = null;
    cancel.disabled = true;
    result.classList.remove("stale");
    result.ariaBusy = "false";
    remember(sql);
    side.renew();
  }

  cancel.disabled = true;
  let saving = 0;
  editor.on("changes", () => {
    clearTimeout(saving);
    saving = setTimeout(
      () =>
        signal.aborted || history.replaceState(null, "", linkTo("sql", { q: editor.getValue() })),
      200,
    );
  });
  requestAnimationFrame(() => {
    editor.refresh();
    editor.focus();
  });
  const tools = element(
    "div",
    "tools",
    button("Run", () => void start(""), "primary"),
    cancel,
    button("Explain analyze", () => void start("EXPLAIN ANALYZE")),
    clock,
  );
  return element("div", "workbench", element("div", "work", holder, tools, result), side.element);
}
