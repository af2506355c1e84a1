/** @typedef {Node | string | null | undefined | false} Child */

/**
 * Makes an element. Strings become text and never markup, which is all that keeps other people's
 * names and cells harmless.
 *
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Partial<HTMLElementTagNameMap[T]> | string} [properties] or just its classes
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[T]}
 */
export function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, typeof properties === "string" ? { className: properties } : properties);
  fill(made, ...children);
  return made;
}

/**
 * @param {Element} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/**
 * @param {string} label
 * @param {() => void} action
 * @param {string} [className]
 */
export function button(label, action, className = "") {
  return element("button", { type: "button", className, onclick: action }, label);
}

/**
 * Links of which one is the current one.
 *
 * @param {string} name
 * @param {{label: string, href: string, current: boolean}[]} links
 * @param {string} [className]
 */
export function tabs(name, links, className = "tabs") {
  return element(
    "nav",
    { className, ariaLabel: name },
    ...links.map(({ label, href, current }) =>
      element("a", { href, ariaCurrent: current ? "page" : null }, label),
    ),
  );
}

/**
 * @param {"warning" | "error" | "refused" | "offline" | "empty"} kind
 * @param {...Child} children
 */
export function notice(kind, ...children) {
  const role = kind === "empty" ? null : kind === "warning" ? "status" : "alert";
  return element("p", { className: `notice ${kind}`, role }, ...children);
}

/**
 * Shows the first items, and more on request, so that no list freezes the page.
 *
 * @template T
 * @param {T[]} items
 * @param {number} step
 * @param {Element} parent
 * @param {(item: T) => Node} render
 * @returns {HTMLButtonElement} to be placed after the parent
 */
export function inSteps(items, step, parent, render) {
  let shown = 0;
  const more = button("", () => show(Math.max(step, shown)), "more");
  /** @param {number} count */
  function show(count) {
    parent.append(...items.slice(shown, shown + count).map(render));
    shown += count;
    more.hidden = shown >= items.length;
    more.textContent = `Show more (${shown.toLocaleString("en")} of ${items.length.toLocaleString("en")} shown)`;
  }
  show(step);
  return more;
}
