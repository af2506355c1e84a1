package io.rollcall.internal.engines.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.rollcall.internal.engines.jdbc.DuckDbSelect;
import io.rollcall.internal.protocol.DataType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Values and names in DuckDB's SQL. */
final class DuckSql {
  private DuckSql() {}

  /** What the column at a position of a file, or of the staged rows, is called. */
  static String column(int position) {
    return "c" + position;
  }

  static String text(String value) {
    return value.indexOf(0) < 0
        ? "'" + value.replace("'", "''") + "'"
        : "decode(" + binary(value.getBytes(UTF_8)) + ")";
  }

  /** A list for a reader, which would take {@code *}, {@code ?} and {@code [} for wildcards. */
  static String paths(List<DataFile> files) {
    return files.stream()
        .map(file -> text(file.path().toString().replaceAll("[*?\\[]", "[$0]")))
        .collect(joining(", ", "[", "]"));
  }

  /** A value that depends on which of a reader's files the row is from. */
  static String byFile(List<DataFile> files, Function<DataFile, String> value) {
    List<String> values = files.stream().map(value).toList();
    return Set.copyOf(values).size() == 1
        ? values.get(0)
        : "[" + String.join(", ", values) + "][CAST(file_index AS BIGINT) + 1]";
  }

  /** The value is as a vector boxes it. */
  static String literal(@Nullable Object value, DataType type) {
    return "CAST("
        + (value == null ? "NULL" : untyped(value))
        + " AS "
        + DuckDbSelect.held(type)
        + ")";
  }

  private static String untyped(Object value) {
    if (value instanceof byte[] bytes) {
      return binary(bytes);
    }
    if (value instanceof LocalDate date) {
      return "DATE '1970-01-01' + " + date.toEpochDay();
    }
    if (value instanceof LocalDateTime time) {
      return "epoch_ms(" + time.toInstant(ZoneOffset.UTC).toEpochMilli() + ")";
    }
    return text(value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString());
  }

  private static String binary(byte[] bytes) {
    return "from_hex('" + HexFormat.of().formatHex(bytes) + "')";
  }
}
