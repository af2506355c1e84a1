package io.rollcall.tck.differential;

import io.rollcall.node.Columns;
import io.rollcall.node.Node;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The rows of one table that one node publishes. It can be handed to a node in another JVM. */
record Share(String table, List<Field> fields, List<Object[]> rows) implements Serializable {
  private static final Map<String, Class<?>> CLASSES =
      Map.of(
          "bool", Boolean.class,
          "int2", Short.class,
          "int4", Integer.class,
          "int8", Long.class,
          "float4", Float.class,
          "float8", Double.class,
          "text", String.class,
          "date", LocalDate.class,
          "timestamp", LocalDateTime.class,
          "timestamptz", Instant.class);

  record Field(String name, Class<?> type, int precision, int scale) implements Serializable {}

  static Share of(String table, ResultSet source) throws SQLException {
    ResultSetMetaData columns = source.getMetaData();
    Share share = new Share(table, new ArrayList<>(), new ArrayList<>());
    for (int c = 1; c <= columns.getColumnCount(); c++) {
      Class<?> type = CLASSES.getOrDefault(columns.getColumnTypeName(c), BigDecimal.class);
      share.fields.add(
          new Field(columns.getColumnName(c), type, columns.getPrecision(c), columns.getScale(c)));
    }
    while (source.next()) {
      Object[] row = new Object[share.fields.size()];
      for (int c = 0; c < row.length; c++) {
        Class<?> type = share.fields.get(c).type;
        if (source.getObject(c + 1) != null) {
          row[c] =
              type == Instant.class
                  ? source.getObject(c + 1, OffsetDateTime.class).toInstant()
                  : source.getObject(c + 1, type);
        }
      }
      share.rows.add(row);
    }
    return share;
  }

  static Node startNode(String server, String id, List<Share> shares) {
    Node node =
        Node.builder().server(server).id(id).service(id.equals("c") ? "batch" : "web").start();
    shares.forEach(share -> node.publish(share.table, share.columns(), share::rows));
    return node;
  }

  /** Takes the server, the node's id, and a file of its shares. */
  public static void main(String[] arguments) throws IOException, ClassNotFoundException {
    try (ObjectInputStream file =
            new ObjectInputStream(Files.newInputStream(Path.of(arguments[2])));
        Node unused = startNode(arguments[0], arguments[1], List.of((Share[]) file.readObject()))) {
      System.in.readAllBytes();
    }
  }

  private Columns<Object[]> columns() {
    Columns<Object[]> columns = Columns.create();
    for (int c = 0; c < fields.size(); c++) {
      int index = c;
      Field field = fields.get(c);
      columns =
          field.type == BigDecimal.class
              ? columns.addDecimal(
                  field.name, field.precision, field.scale, row -> (BigDecimal) row[index])
              : add(columns, field.name, field.type, index);
    }
    return columns;
  }

  private static <V> Columns<Object[]> add(
      Columns<Object[]> columns, String name, Class<V> type, int index) {
    return columns.add(name, type, row -> type.cast(row[index]));
  }
}
