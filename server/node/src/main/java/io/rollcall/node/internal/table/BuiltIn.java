package io.rollcall.node.internal.table;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lists the columns of a built-in table, each with its remark. */
public final class BuiltIn<T> {
  private final Class<T> rows;
  private final List<Field> fields = new ArrayList<>();

  public BuiltIn(Class<T> rows) {
    this.rows = rows;
  }

  public <V> BuiltIn<T> column(
      String name, Class<V> type, Function<T, @Nullable V> getter, String remark) {
    fields.add(Field.builtIn(rows, name, type, getter, remark));
    return this;
  }

  public TableLayout layout(String schema, String name, String remark) {
    return new TableLayout(schema, name, remark, fields);
  }
}
