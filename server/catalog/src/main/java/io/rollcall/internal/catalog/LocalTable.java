package io.rollcall.internal.catalog;

import io.rollcall.internal.protocol.TableSpec;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A small table of the server's own knowledge, such as {@code cluster.nodes}, in boxed rows.
 *
 * @param capacity the number of rows at which it drops old ones, and says so
 */
public record LocalTable(
    TableSpec spec, Function<Rights, List<List<@Nullable Object>>> rows, int capacity) {
  public LocalTable(TableSpec spec, Function<Rights, List<List<@Nullable Object>>> rows) {
    this(spec, rows, Integer.MAX_VALUE);
  }
}
