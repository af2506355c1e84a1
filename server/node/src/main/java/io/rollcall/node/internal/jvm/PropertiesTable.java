package io.rollcall.node.internal.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.rollcall.node.internal.table.BuiltIn;
import io.rollcall.node.internal.table.NodeTable;
import io.rollcall.node.internal.table.ObjectTable;
import io.rollcall.node.internal.table.ScanContext;
import io.rollcall.node.internal.table.TableLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** {@code jvm.properties}. */
final class PropertiesTable {
  private static final String SYSTEM = "system";

  private PropertiesTable() {}

  private record Row(String source, String name, String value, ScanContext context) {}

  static NodeTable create(Disclosure disclosure) {
    TableLayout layout =
        new BuiltIn<>(Row.class)
            .column(
                "source", String.class, Row::source, "system for a system property, or environment")
            .column("name", String.class, Row::name, "The property's or variable's name")
            .column(
                "value",
                String.class,
                row ->
                    row.source().equals(SYSTEM)
                        ? disclosure.property(row.name(), row.value())
                        : disclosure.variable(row.name(), row.value()),
                "Its value, or **** unless the JDK sets it or the node's option show names it")
            .column(
                "fingerprint",
                String.class,
                PropertiesTable::fingerprint,
                "Equal on two nodes if name and value are, hidden or not; it changes when the server restarts")
            .layout(
                JvmTables.SCHEMA,
                "properties",
                "The system properties and environment variables of each JVM");
    return ObjectTable.reading(layout, PropertiesTable::read);
  }

  private static List<Row> read(Set<String> columns, ScanContext context) {
    List<Row> rows = new ArrayList<>();
    Properties system = System.getProperties();
    for (String name : new TreeSet<>(system.stringPropertyNames())) {
      String value = system.getProperty(name);
      if (value != null) {
        rows.add(new Row(SYSTEM, name, value, context));
      }
    }
    new TreeMap<>(System.getenv())
        .forEach((name, value) -> rows.add(new Row("environment", name, value, context)));
    return rows;
  }

  /**
   * Keyed, or a reader could hash guesses. With the name, or a shown value would give away a hidden
   * one that is equal to it.
   */
  private static @Nullable String fingerprint(Row row) {
    byte[] key = row.context().fingerprintKey();
    if (key.length == 0) {
      return null;
    }
    String setting = row.source() + "\0" + row.name() + "\0" + row.value();
    return Hashing.hmacSha256(key).hashString(setting, UTF_8).toString().substring(0, 16);
  }
}
