package io.rollcall.internal.engines.files;

import static java.util.stream.Collectors.joining;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.engines.jdbc.DuckDbSelect;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** Parquet, which DuckDB writes and reads. */
final class ParquetFormat implements FileFormat {
  static final String NAME = "parquet";

  private static final String COMPRESSION = "compression";
  private static final List<String> CODECS = List.of("snappy", "zstd", "gzip", "uncompressed");

  /** A row group is held in memory until it is full. */
  private static final long GROUP_BYTES = 32 << 20;

  private static final long MAX_GROUP_ROWS = 122_880;

  private final ParquetSchemas schemas = new ParquetSchemas();

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public List<String> extensions() {
    return List.of(".parquet", ".parq", ".pq");
  }

  @Override
  public Map<String, String> checkOptions(Map<String, String> options, boolean existingFiles) {
    for (String key : new TreeSet<>(options.keySet())) {
      if (!key.equals(COMPRESSION)) {
        throw ErrorCode.UNSUPPORTED.error(
            "The parquet engine has no option '%s'; it has only '%s'.", key, COMPRESSION);
      }
    }
    String asked = options.get(COMPRESSION);
    if (asked == null) {
      return options;
    }
    String codec = asked.equalsIgnoreCase("none") ? "uncompressed" : Names.fold(asked);
    if (!CODECS.contains(codec)) {
      throw ErrorCode.INVALID_ARGUMENT.error(
          "The option '%s' must be one of %s, not '%s'.",
          COMPRESSION, String.join(", ", CODECS), asked);
    }
    return Map.of(COMPRESSION, codec);
  }

  @Override
  public long maxRowBytes() {
    return GROUP_BYTES;
  }

  @Override
  public String stored(TableDescriptor table, Column column, String value) {
    DataType type = column.type();
    String item = value;
    if (isList(table, column)) {
      DataType element = type.elementType();
      String held = element.isMoment() ? "TIMESTAMPTZ" : DuckDbSelect.held(element);
      item = "CAST(" + ParquetColumn.list(value) + " AS " + held + "[])";
    } else if (FileFormat.isShared(table) && type.isMoment()) {
      item = "make_timestamptz(epoch_us(" + value + "))";
    } else if (FileFormat.isShared(table) && type.isJson()) {
      item = "CAST(" + value + " AS JSON)";
    }
    return item + " AS " + DuckDbSelect.quoted(column.name());
  }

  private static boolean isList(TableDescriptor table, Column column) {
    return FileFormat.isShared(table)
        && column.type().isArray()
        && ParquetColumn.isListed(column.type().elementType());
  }

  @Override
  public String copyOptions(TableDescriptor table, List<Column> columns, long rowBytes) {
    return "FORMAT parquet, COMPRESSION "
        + DuckSql.text(table.options().getOrDefault(COMPRESSION, CODECS.get(0)))
        + ", ROW_GROUP_SIZE "
        + Math.max(1, Math.min(MAX_GROUP_ROWS, GROUP_BYTES / rowBytes));
  }

  @Override
  public String reader(TableDescriptor table, List<Column> columns, List<DataFile> files) {
    return reader(files);
  }

  /** Some writers leave NaN out of a row group's maximum, so {@code x > 5} would skip it. */
  static String reader(List<DataFile> files) {
    return "read_parquet("
        + DuckSql.paths(files)
        + ", hive_partitioning = false, can_have_nan = true)";
  }

  @Override
  public String restored(TableDescriptor table, Column column, String value, List<DataFile> files) {
    if (isList(table, column)) {
      return ParquetColumn.arrayText(value);
    } else if (FileFormat.isShared(table) && column.type().isMoment()) {
      return "make_timestamp(epoch_us(" + value + "))";
    }
    return column.type().isJson() ? "CAST(" + value + " AS VARCHAR)" : value;
  }

  @Override
  public TableDescriptor inspect(
      TableDescriptor asked, List<DataFile> files, DuckDb duck, Execution run) {
    Map<String, Column> columns = new LinkedHashMap<>();
    Map<List<ParquetColumn>, List<DataFile>> groups = schemas.group(asked, files, duck, run);
    groups.keySet().stream()
        .flatMap(List::stream)
        .forEach(
            each ->
                columns.merge(
                    Names.fold(each.name()),
                    new Column(each.name(), each.type()),
                    ParquetFormat::wider));
    for (Column column : asked.columns()) {
      if (!columns.containsKey(Names.fold(column.name()))) {
        throw ErrorCode.UNKNOWN_COLUMN.error(
            "No file at '%s' has a column %s; they have %s.",
            asked.storage().location(),
            column.name(),
            columns.values().stream().map(Column::name).collect(joining(", ")));
      }
    }
    TableDescriptor table =
        asked.columns().isEmpty() ? asked.withColumns(List.copyOf(columns.values())) : asked;
    groups.forEach(
        (schema, alike) -> table.columns().forEach(column -> value(column, schema, alike, run)));
    return table;
  }

  /** Types that have nothing in common are refused when the second is converted. */
  private static Column wider(Column first, Column second) {
    DataType type = first.type();
    if (type.kind().isNumeric() && second.type().kind().isNumeric()) {
      return new Column(first.name(), type.widen(second.type()));
    }
    return type.kind() == Kind.DATE && second.type().kind() == Kind.TIMESTAMP
        ? new Column(first.name(), second.type())
        : first;
  }

  /** Given files that differ, DuckDB would round all of them to the types of the first. */
  @Override
  public BatchSource readExisting(FileScan scan, List<DataFile> files) {
    Execution run = scan.execution();
    List<String> selects = new ArrayList<>();
    schemas
        .group(scan.table(), files, scan.duck(), run)
        .forEach(
            (schema, alike) ->
                selects.add(
                    scan.select(
                        reader(alike),
                        schema.size(),
                        alike,
                        column -> value(column, schema, alike, run))));
    return selects.isEmpty() ? () -> null : scan.inDuckDb(selects);
  }

  private static String value(
      Column column, List<ParquetColumn> schema, List<DataFile> files, Execution run) {
    Path file = files.get(0).path();
    for (int c = 0; c < schema.size(); c++) {
      if (Names.fold(schema.get(c).name()).equals(Names.fold(column.name()))) {
        return schema.get(c).as(column.type(), DuckSql.column(c), file);
      }
    }
    run.warn(file + " has no column " + column.name() + ", which is NULL in its rows.");
    return DuckSql.literal(null, column.type());
  }
}
