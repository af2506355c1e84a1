package io.rollcall.node.internal.table;

import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.protocol.TableSpec;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A table's name and fields. */
public record TableLayout(String schema, String name, String remark, List<Field> fields) {
  public TableLayout {
    Text.checkName("A table's name", name);
    fields = List.copyOf(fields);
    if (fields.isEmpty()) {
      throw new IllegalArgumentException("Table " + name + " needs at least one column.");
    }
    Set<String> seen = new HashSet<>();
    for (Field field : fields) {
      if (!seen.add(Names.fold(field.column().name()))) {
        throw new IllegalArgumentException(
            "Table " + name + " has two columns named " + field.column().name() + ".");
      }
    }
  }

  public TableSpec spec() {
    return new TableSpec(schema, name, remark, fields.stream().map(Field::column).toList());
  }
}
