/**
 * The address of a view. All of a view's state is in it, so that it survives a reload.
 *
 * @param {string} view
 * @param {Record<string, string>} [state]
 */
export function linkTo(view, state = {}) {
  const query = new URLSearchParams(state).toString();
  return `#/${view}${query && "?" + query}`;
}

/** @returns {{view: string, state: Record<string, string>}} */
export function currentLink() {
  const [view = "", query = ""] = location.hash.replace(/^#\/?/, "").split("?");
  return { view, state: Object.fromEntries(new URLSearchParams(query)) };
}

/** @param {string} sql */
export function editorLink(sql) {
  return linkTo("sql", { q: sql });
}

/** @param {string} id */
export function nodeLink(id) {
  return linkTo("node", { name: id });
}
