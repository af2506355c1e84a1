package io.rollcall.internal.gateway.shell;

/** How a result is printed. */
public enum Format {
  TABLE,
  CSV,
  JSON
}
