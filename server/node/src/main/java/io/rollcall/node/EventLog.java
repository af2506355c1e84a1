package io.rollcall.node;

import static java.util.Objects.requireNonNull;

import io.rollcall.node.internal.table.LogTable;

/** A table of the newest rows appended to it, kept in columns. Thread-safe. */
public final class EventLog<T> {
  private final LogTable table;

  EventLog(LogTable table) {
    this.table = table;
  }

  /**
   * Copies the row's values into the log, dropping the oldest row if the log is full. Never waits
   * for a query. If one of the row's getters throws, so does this, and the log is unchanged.
   */
  public void append(T row) {
    table.append(requireNonNull(row, "row"));
  }
}
