/**
 * @typedef {object} Measure
 * @property {string} column of `jvm.history`
 * @property {string} title
 * @property {number} notable the least excess over the siblings that is worth a look
 */

/** @type {Measure[]} */
export const MEASURES = [
  { column: "cpu_percent", title: "CPU", notable: 15 },
  { column: "heap_used_bytes", title: "Heap", notable: 64 * 2 ** 20 },
  { column: "gc_pause_ms", title: "Pauses", notable: 200 },
  { column: "pool_waiting", title: "Waiting for a connection", notable: 1 },
  { column: "threads", title: "Threads", notable: 50 },
  { column: "open_files", title: "Open files", notable: 100 },
];

/**
 * Tells whether a value is at least twice its siblings' median, and notably above it.
 *
 * @param {number[]} values of all nodes of a service
 * @param {Measure} measure
 * @returns {(value: number) => boolean}
 */
export function outlierTest(values, measure) {
  // The lower median, so that of two nodes the higher is held against the other.
  const median = values.toSorted((a, b) => a - b)[(values.length - 1) >> 1] ?? 0;
  return (value) => value >= 2 * median && value - median >= measure.notable;
}
