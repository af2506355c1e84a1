import { Failure, UNREACHABLE, run } from "../api.js";
import { button, element, fill, notice } from "../dom.js";
import { clock } from "../format.js";
import { editorLink } from "../links.js";
import { grid } from "./grid.js";

/** @import { Answer } from "../api.js" */
/** @import { Child } from "../dom.js" */

const REFRESH_MS = 10_000;

/** Also what a user gets for a table that their rules exclude. */
const UNKNOWN_TABLE = "42P01";

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} sql
 * @property {string} [otherwise] a plainer statement, for when a table of the first does not exist
 * @property {string} empty what no rows mean
 * @property {(answer: Answer) => Child} [render] a table, unless it is given
 * @property {boolean} [live] asked again while the page is visible; only for what costs hosts nothing
 * @property {string} [onClick] the label of a button, for what pauses or watches a host
 * @property {number} [seconds] how long the statement watches
 */

/** @param {unknown} failure */
export function failureNotice(failure) {
  if (!(failure instanceof Failure)) return notice("error", String(failure));
  if (failure.state === UNREACHABLE)
    return notice("offline", element("strong", {}, "Disconnected. "), failure.message);
  const refused = failure.state === "42501" || failure.state === UNKNOWN_TABLE;
  return refused
    ? notice("refused", element("strong", {}, "Not available to you. "), failure.message)
    : notice("error", element("strong", {}, `Error ${failure.state}. `), failure.message);
}

/** @param {string[]} warnings */
export function warningNotices(warnings) {
  return element("div", "warnings", ...warnings.map((warning) => notice("warning", warning)));
}

/**
 * Runs the work now, and again and again while the page is visible.
 *
 * @param {() => Promise<void>} work
 * @param {AbortSignal} signal
 * @param {() => void} aged called when the page is shown again, before the work has ended
 */
function repeat(work, signal, aged) {
  let timer = 0;
  let working = false;
  const again = async () => {
    if (working || signal.aborted) return;
    clearTimeout(timer);
    working = true;
    await work();
    working = false;
    timer = setTimeout(() => document.hidden || void again(), REFRESH_MS);
  };
  const shown = () => {
    if (document.hidden) return;
    aged();
    void again();
  };
  document.addEventListener("visibilitychange", shown, { signal });
  void again();
}

/**
 * @param {Question} question
 * @param {AbortSignal} signal
 * @returns {Promise<Answer>}
 */
async function answerTo({ sql, otherwise }, signal) {
  try {
    return await run(sql, signal);
  } catch (failure) {
    if (!otherwise || !(failure instanceof Failure) || failure.state !== UNKNOWN_TABLE)
      throw failure;
    const plainer = await run(otherwise, signal);
    return {
      ...plainer,
      warnings: [`Some of this cannot be shown. ${failure.message}`, ...plainer.warnings],
    };
  }
}

/**
 * A statement and its answer. An answer that could not be renewed stays, and is marked as old.
 *
 * @param {Question} question
 * @param {AbortSignal} signal
 */
export function panel(question, signal) {
  const {
    title,
    sql,
    empty,
    onClick,
    seconds = 0,
    render = (answer) => grid(answer, true),
  } = question;
  const age = element("span", "age");
  const notes = element("div");
  const body = element("div", "body");
  const progress = element("progress", { max: seconds + 1, ariaLabel: "Loading", hidden: true });
  const ask = button(
    onClick ?? "Refresh",
    () => (running ? running.abort() : void load(true)),
    onClick ? "primary" : "quiet",
  );
  const open = element(
    "a",
    { href: editorLink(sql), className: "quiet", title: "Open this statement in the editor" },
    "SQL",
  );
  const head = element("div", "head", element("h2", {}, title), age, !question.live && ask, open);
  const section = element(
    "section",
    { className: "panel", ariaLabel: title },
    head,
    progress,
    notes,
    body,
  );
  /** @type {AbortController | null} */
  let running = null;
  let shown = "";

  /** @param {Answer} answer */
  function show(answer) {
    const more = answer.more
      ? [`Only the first ${answer.rows.length.toLocaleString("en")} rows were fetched.`]
      : [];
    fill(notes, warningNotices([...answer.warnings, ...more]));
    const content = JSON.stringify([answer.rows, answer.warnings.length]);
    // Drawing again would take the focus, a selection and the opened rows away.
    if (content !== shown && !(question.live && body.matches(":focus-within"))) {
      shown = content;
      const nothing = answer.warnings.length > 0 ? "No rows from what could be seen." : empty;
      fill(body, answer.rows.length > 0 ? render(answer) : notice("empty", nothing));
    }
    if (content === shown) age.textContent = `as of ${clock(Date.now())}`;
    section.classList.remove("stale");
  }

  /** @param {boolean} visibly */
  async function load(visibly) {
    const own = (running = new AbortController());
    const began = Date.now();
    const ticker = setInterval(
      () => seconds && (progress.value = (Date.now() - began) / 1000),
      100,
    );
    progress.removeAttribute("value");
    progress.hidden = !visibly;
    section.ariaBusy = String(visibly);
    ask.textContent = "Cancel";
    try {
      show(await answerTo(question, AbortSignal.any([signal, own.signal])));
    } catch (failure) {
      fill(notes, own.signal.aborted ? notice("empty", "Cancelled.") : failureNotice(failure));
      section.classList.toggle("stale", shown !== "");
    }
    clearInterval(ticker);
    running = null;
    progress.hidden = true;
    section.ariaBusy = "false";
    ask.textContent = onClick ?? "Refresh";
  }

  if (question.live) {
    repeat(
      () => load(shown === "" && !notes.hasChildNodes()),
      signal,
      () => section.classList.add("stale"),
    );
  } else if (onClick) {
    fill(
      body,
      notice(
        "empty",
        seconds
          ? `Watches for ${seconds} seconds, when you ask.`
          : "This takes some of the host's time, so it runs only when you ask.",
      ),
    );
  } else {
    void load(true);
  }
  return section;
}
