import { element } from "../dom.js";

/** @param {string} frame such as `com.acme.Store.add(Store.java:12)` */
export function methodOf(frame) {
  return frame.replace(/(?<=.)\(.*$/, "");
}

/**
 * The start of a frame's package, by which the application's other frames are known.
 *
 * @param {string | null} frame
 */
export function packageOf(frame) {
  if (frame === null) return null;
  const parts = methodOf(frame).split(".");
  const shared = /^(org\.apache|org\.eclipse|io\.github|com\.github)\./.test(frame);
  return parts.slice(0, Math.max(1, Math.min(shared ? 3 : 2, parts.length - 2))).join(".");
}

/**
 * @param {string} stack
 * @param {string | null} appFrame
 */
export function stackLines(stack, appFrame) {
  const own = packageOf(appFrame);
  const lines = stack
    .split("\n")
    .map((line) =>
      element(own !== null && packageOf(line) === own ? "mark" : "span", {}, line + "\n"),
    );
  return element("pre", "stack", ...lines);
}
