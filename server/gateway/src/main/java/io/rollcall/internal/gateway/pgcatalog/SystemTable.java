package io.rollcall.internal.gateway.pgcatalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.io.Resources;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.executor.expression.ValueText;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Vector;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A table of pg_catalog, as {@code tables.txt} declares it.
 *
 * @param usual the value of each column in a row that gives no other
 */
record SystemTable(long oid, TableDescriptor descriptor, List<@Nullable Object> usual) {
  private static final Pattern COLUMN = Pattern.compile("(\\w+)(!?)(?::(\\w+))?(?:=(\\S*))?");

  static final Map<String, SystemTable> ALL = load();

  List<@Nullable Object> row(Map<String, ?> given) {
    List<@Nullable Object> row = new ArrayList<>(usual);
    for (int c = 0; c < row.size(); c++) {
      Object value = given.get(descriptor.columns().get(c).name());
      if (value != null) {
        row.set(c, value);
      }
    }
    return row;
  }

  private static Map<String, SystemTable> load() {
    try {
      String text =
          Resources.toString(Resources.getResource(SystemTable.class, "tables.txt"), UTF_8);
      Map<String, SystemTable> tables = new LinkedHashMap<>();
      for (String entry : text.replaceAll("(?m)^#.*", "").strip().split("\\n+(?=\\S)", -1)) {
        List<String> words = List.of(entry.split("\\s+", -1));
        tables.put(
            words.get(0),
            parse(words.get(0), Long.parseLong(words.get(1)), words.subList(2, words.size())));
      }
      return tables;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static SystemTable parse(String name, long oid, List<String> declarations) {
    List<Column> columns = new ArrayList<>();
    List<@Nullable Object> usual = new ArrayList<>();
    int choosing = 0;
    for (String declaration : declarations) {
      Matcher parts = COLUMN.matcher(declaration);
      if (!parts.matches()) {
        throw new IllegalStateException(declaration);
      }
      int typeOid = PgType.oidNamed(requireNonNullElse(parts.group(3), "text")).orElseThrow();
      PgType type = PgType.find(typeOid).orElseThrow();
      Vector value = Vector.of(typeOid == type.oid ? type.ours : DataType.arrayOf(type.ours), 1);
      value.setNull(0);
      if (parts.group(4) != null) {
        ValueText.parse(parts.group(4), value, 0);
      }
      columns.add(new Column(parts.group(1), value.type()));
      usual.add(value.get(0));
      choosing += parts.group(2).length();
    }
    return new SystemTable(
        oid,
        new TableDescriptor(
            name,
            TableName.own(SystemEngine.SCHEMA, name),
            SystemEngine.SCHEMA,
            "",
            columns,
            Map.of(),
            choosing),
        usual);
  }
}
