package io.rollcall.node.internal.statement;

import java.util.Locale;

/** How a node learns of a statement. */
public enum Feed {
  /** A Rollcall server ran it. */
  SERVER,
  /** It went through an observed data source. */
  APPLICATION,
  /** A database wrote it to its slow log. */
  LOG;

  private final String label = name().toLowerCase(Locale.ROOT);

  String label() {
    return label;
  }
}
