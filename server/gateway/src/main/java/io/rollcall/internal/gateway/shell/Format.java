package io.rollcall.internal.gateway.shell;

/** How a result is printed. */
public enum Format {
  TABLE,
  /** A block for each row, with a line for each line of a cell. */
  VERTICAL,
  /** Vertical if a cell has several lines, and else a table. */
  AUTO,
  CSV,
  JSON
}
