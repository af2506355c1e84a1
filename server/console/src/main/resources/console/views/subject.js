import { literal } from "../api.js";
import { element, tabs } from "../dom.js";
import { linkTo } from "../links.js";
import { panel } from "../parts/panel.js";
import { historyTab } from "./history.js";
import { profileTab } from "./profile.js";
import { QUESTIONS } from "./questions.js";
import { threadsTab } from "./threads.js";

/**
 * A node or a service, as one of its tabs sees it.
 *
 * @typedef {object} Subject
 * @property {string} name
 * @property {boolean} isNode
 * @property {string} where the condition that chooses its nodes
 * @property {Record<string, string>} state
 * @property {(changes: Record<string, string>) => string} link to the same tab, with other state
 * @property {AbortSignal} signal
 */

/** @type {Map<string, (subject: Subject) => Node[]>} */
const TABS = new Map([
  ["History", historyTab],
  ["Threads", threadsTab],
  ["Profile", profileTab],
]);
for (const [title, questions] of Object.entries(QUESTIONS)) {
  TABS.set(title, (subject) =>
    questions(subject.where).map((question) => panel(question, subject.signal)),
  );
}

/**
 * @param {"node" | "service"} view
 * @returns {(state: Record<string, string>, signal: AbortSignal) => Node}
 */
function subjectView(view) {
  return (state, signal) => {
    const name = state.name ?? "";
    const shown = TABS.has(state.tab ?? "") ? (state.tab ?? "") : "History";
    const isNode = view === "node";
    const where = `${isNode ? "node_id" : "node_service"} = ${literal(name)}`;
    /** @type {Subject} */
    const subject = {
      name,
      isNode,
      where,
      state,
      signal,
      link: (changes) => linkTo(view, { ...state, ...changes }),
    };
    const links = [...TABS.keys()].map((tab) => ({
      label: tab,
      href: linkTo(view, { name, tab }),
      current: tab === shown,
    }));
    return element(
      "div",
      {},
      element("h1", {}, element("span", "kind", view), name),
      tabs("Views", links),
      ...(TABS.get(shown)?.(subject) ?? []),
    );
  };
}

export const nodeView = subjectView("node");
export const serviceView = subjectView("service");
