import { Failure, LOGIN_NEEDED, logOut, session } from "./api.js";
import { button, element, fill, notice, tabs } from "./dom.js";
import { forgetStatements } from "./editor/earlier.js";
import { editorView } from "./editor/editor.js";
import { currentLink, linkTo } from "./links.js";
import { failureNotice } from "./parts/panel.js";
import { alertsView } from "./views/alerts.js";
import { connectView } from "./views/connect.js";
import { fleetView } from "./views/fleet.js";
import { loginView } from "./views/login.js";
import { nodeView, serviceView } from "./views/subject.js";

/** @import { Session } from "./api.js" */
/** @typedef {(state: Record<string, string>, signal: AbortSignal) => Node} View */

/** @type {Map<string, {title: string, view: View, listed?: boolean}>} */
const VIEWS = new Map([
  ["", { title: "Fleet", view: fleetView, listed: true }],
  ["sql", { title: "SQL", view: editorView, listed: true }],
  ["alerts", { title: "Alerts", view: alertsView, listed: true }],
  ["server", { title: "Server", view: connectView, listed: true }],
  ["node", { title: "Node", view: nodeView }],
  ["service", { title: "Service", view: serviceView }],
]);
const RETRY_MS = 3000;

const header = /** @type {HTMLElement} */ (document.querySelector("header"));
const main = /** @type {HTMLElement} */ (document.querySelector("main"));

/** @type {Session | null} */
let known = null;
let leaving = new AbortController();

/** Ends the statements and timers of the view that is shown. */
function leave() {
  leaving.abort();
  leaving = new AbortController();
  return leaving.signal;
}

function show() {
  if (!known) return;
  const signal = leave();
  const { view, state } = currentLink();
  const page = VIEWS.get(view);
  const focused = document.activeElement instanceof HTMLAnchorElement;
  document.title = [state.name, page?.title, "Rollcall"].filter(Boolean).join(" · ");
  showHeader(known, view);
  fill(main, page ? page.view(state, signal) : notice("empty", "There is no such page."));
  if (focused && document.activeElement === document.body) {
    // The link that was followed is gone, so the keyboard goes on from the same place in the new view.
    const tab = main.querySelector(".tabs [aria-current]");
    (tab instanceof HTMLElement ? tab : main).focus({ preventScroll: true });
  }
}

/**
 * @param {Session} current
 * @param {string} shown
 */
function showHeader(current, shown) {
  const links = [...VIEWS]
    .filter(([, page]) => page.listed)
    .map(([name, page]) => ({ label: page.title, href: linkTo(name), current: name === shown }));
  fill(
    header,
    element(
      "a",
      { className: "brand", href: linkTo("") },
      element("img", { src: "console/icon.svg", alt: "" }),
      "Rollcall",
    ),
    tabs("Console", links, "menu"),
    element("span", "who", current.user ?? `${current.server} · ${current.version}`),
    current.user !== null && button("Log out", leaveSession),
  );
}

function leaveSession() {
  forgetStatements();
  void logOut().finally(start);
}

async function start() {
  known = null;
  leave();
  try {
    known = await session();
    show();
  } catch (failure) {
    fill(header);
    if (failure instanceof Failure && failure.state === LOGIN_NEEDED) {
      fill(main, loginView(start));
      main.querySelector("input")?.focus();
    } else {
      fill(main, failureNotice(failure));
      setTimeout(start, RETRY_MS);
    }
  }
}

addEventListener("hashchange", show);
addEventListener("loggedout", () => known && void start());
void start();
