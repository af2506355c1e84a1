package io.rollcall.node.internal.jvm;

import io.rollcall.node.internal.secret.Secrets;
import io.rollcall.node.internal.table.BuiltIn;
import io.rollcall.node.internal.table.NodeTable;
import io.rollcall.node.internal.table.ObjectTable;
import io.rollcall.node.internal.table.TableLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/** {@code jvm.properties}. */
public final class PropertiesTable {
  private static final Set<String> HIDDEN = ConcurrentHashMap.newKeySet();

  private PropertiesTable() {}

  private record Row(String source, String name, String value) {}

  /** Masks a variable of this process, whatever its name. */
  public static void hideVariable(String name) {
    HIDDEN.add(name);
  }

  static NodeTable create() {
    TableLayout shape =
        new BuiltIn<>(Row.class)
            .column(
                "source", String.class, Row::source, "system for a system property, or environment")
            .column("name", String.class, Row::name, "The property's or variable's name")
            .column(
                "value",
                String.class,
                row -> Secrets.mask(row.name(), row.value()),
                "Its value, with **** for secrets")
            .layout(
                JvmTables.SCHEMA,
                "properties",
                "The system properties and environment variables of each JVM");
    return new ObjectTable(shape, PropertiesTable::read);
  }

  private static List<Row> read() {
    List<Row> rows = new ArrayList<>();
    Properties system = System.getProperties();
    for (String name : new TreeSet<>(system.stringPropertyNames())) {
      String value = system.getProperty(name);
      if (value != null) {
        rows.add(new Row("system", name, value));
      }
    }
    new TreeMap<>(System.getenv())
        .forEach(
            (name, value) ->
                rows.add(
                    new Row("environment", name, HIDDEN.contains(name) ? Secrets.MASK : value)));
    return rows;
  }
}
