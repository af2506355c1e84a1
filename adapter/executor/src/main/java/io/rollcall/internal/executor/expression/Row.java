package io.rollcall.internal.executor.expression;

import io.rollcall.internal.executor.memory.Footprint;
import io.rollcall.internal.executor.memory.Workspace;
import io.rollcall.internal.protocol.BinaryVector;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Vector;
import org.jspecify.annotations.Nullable;

/** The arguments of a call in one row. */
public final class Row {
  private final Workspace workspace;
  private Vector[] arguments = {};
  private int row;

  Row(Workspace workspace) {
    this.workspace = workspace;
  }

  /** Where a body reserves a result that can be far longer than its arguments. */
  public Workspace workspace() {
    return workspace;
  }

  Row at(Vector[] vectors, int position) {
    arguments = vectors;
    row = position;
    return this;
  }

  public int size() {
    return arguments.length;
  }

  public DataType type(int argument) {
    return arguments[argument].type();
  }

  /** As {@link Vector#get} gives it. */
  public @Nullable Object value(int argument) {
    return arguments[argument].get(row);
  }

  /** As an array would hold it, or null. */
  public @Nullable String element(int argument) {
    Vector values = arguments[argument];
    if (values instanceof BinaryVector) {
      workspace.reserveBuilder(2 * Footprint.lengthAt(values, row));
    }
    return values.isNull(row) ? null : ValueText.element(values, row);
  }

  public String text(int argument) {
    return Kernel.text(arguments[argument], row);
  }

  /** Also a truth value, a date or a time, as its vector holds it. */
  public long integer(int argument) {
    return Kernel.longs(arguments[argument])[row];
  }

  public double floating(int argument) {
    return Kernel.doubles(arguments[argument])[row];
  }

  public byte[] binary(int argument) {
    return ((BinaryVector) arguments[argument]).binary(row);
  }
}
