package io.rollcall.internal.engines.files;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.engines.files.csv.CsvInference;
import io.rollcall.internal.engines.files.csv.CsvOptions;
import io.rollcall.internal.engines.files.csv.CsvScan;
import io.rollcall.internal.engines.jdbc.DuckDbSelect;
import io.rollcall.internal.engines.text.FormulaGuard;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Kind;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/**
 * CSV. DuckDB writes it, and reads what it wrote. Files that others wrote are parsed here, since
 * DuckDB's reader rounds {@code 1.5} into an integer column and knows few encodings.
 */
final class CsvFormat implements FileFormat {
  static final String NAME = "csv";

  private static final long MAX_ROW_BYTES = 8 << 20;

  /** Doubled quotes and hex digits can make a line twice as long as its row. */
  private static final long MAX_LINE_BYTES = 2 * MAX_ROW_BYTES + (1 << 20);

  private static final long MIN_LINE_BYTES = 1 << 16;

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public String ending(TableDescriptor table) {
    return escapesFormulas(table) ? CsvOptions.ESCAPED_FILE : "." + NAME;
  }

  /** Files at a LOCATION are there to be opened, and a spreadsheet would run {@code =1+1}. */
  private static boolean escapesFormulas(TableDescriptor table) {
    return new CsvOptions(table.options()).escapesFormulas(FileFormat.isShared(table));
  }

  private static String heading(TableDescriptor table, Column column) {
    return DuckDbSelect.quoted(
        escapesFormulas(table) ? FormulaGuard.add(column.name()) : column.name());
  }

  @Override
  public List<String> extensions() {
    return List.of(".csv", ".tsv", ".txt", ".csv.gz", ".tsv.gz", ".txt.gz");
  }

  @Override
  public Map<String, String> checkOptions(Map<String, String> options, boolean existingFiles) {
    return CsvOptions.check(options, existingFiles).values();
  }

  @Override
  public long maxRowBytes() {
    return MAX_ROW_BYTES;
  }

  @Override
  public String stored(TableDescriptor table, Column column, String value) {
    String item = value;
    if (column.type().kind() == Kind.VARBINARY) {
      item = "lower(hex(" + value + "))";
    } else if (column.type().isMoment() && FileFormat.isShared(table)) {
      item = "CAST(" + value + " AS VARCHAR) || '+00'";
    } else if (column.type().kind() == Kind.VARCHAR && escapesFormulas(table)) {
      item =
          "CASE WHEN regexp_matches(%1$s, %2$s) AND NOT regexp_full_match(%1$s, %3$s) THEN '''' || %1$s ELSE %1$s END"
              .formatted(
                  value, DuckSql.text(FormulaGuard.NEEDED), DuckSql.text(FormulaGuard.NUMBER));
    }
    return item + " AS " + heading(table, column);
  }

  @Override
  public String restored(TableDescriptor table, Column column, String value, List<DataFile> files) {
    CsvOptions options = new CsvOptions(table.options());
    String escaped = DuckSql.byFile(files, file -> "" + options.escapesFormulas(file.path()));
    if (column.type().kind() == Kind.VARCHAR && !escaped.equals("false")) {
      return "CASE WHEN %3$s AND regexp_matches(%1$s, %2$s) THEN substring(%1$s, 2) ELSE %1$s END"
          .formatted(value, DuckSql.text(FormulaGuard.PRESENT), escaped);
    }
    return column.type().kind() == Kind.VARBINARY ? "from_hex(" + value + ")" : value;
  }

  @Override
  public String copyOptions(TableDescriptor table, List<Column> columns, long rowBytes) {
    CsvOptions options = new CsvOptions(table.options());
    // Bare, text at the start of a file could pass for a byte-order mark, and an empty text that is
    // alone in its line for no row at all.
    Kind kind = columns.get(0).type().kind();
    boolean exposed =
        (kind == Kind.VARCHAR || kind == Kind.VARBINARY)
            && (!options.hasHeader() || (columns.size() == 1 && !options.nullText().isEmpty()));
    return "FORMAT csv, "
        + dialect(options, " ")
        + (exposed ? ", FORCE_QUOTE (" + heading(table, columns.get(0)) + ")" : "");
  }

  @Override
  public String reader(TableDescriptor table, List<Column> columns, List<DataFile> files) {
    StringJoiner types = new StringJoiner(", ", "{", "}");
    for (int c = 0; c < columns.size(); c++) {
      DataType type = columns.get(c).type();
      types.add(
          "'"
              + DuckSql.column(c)
              + "': '"
              + DuckDbSelect.held(type.kind() == Kind.VARBINARY ? DataType.VARCHAR : type)
              + "'");
    }
    long largest = files.stream().mapToLong(DataFile::bytes).max().orElse(0);
    long line = Math.min(MAX_LINE_BYTES, largest + MIN_LINE_BYTES);
    // In parallel it guesses where rows begin, which a line break in a value can mislead.
    return String.format(
        Locale.ROOT,
        "read_csv(%s, columns = %s, %s, auto_detect = false, hive_partitioning = false, parallel = false,"
            + " allow_quoted_nulls = false, max_line_size = %d, buffer_size = %d)",
        DuckSql.paths(files),
        types,
        dialect(new CsvOptions(table.options()), " = "),
        line,
        line);
  }

  private static String dialect(CsvOptions options, String is) {
    String quote = DuckSql.text(String.valueOf(options.quote()));
    return String.join(
        ", ",
        "header" + is + options.hasHeader(),
        "delim" + is + DuckSql.text(String.valueOf(options.delimiter().orElse(','))),
        "quote" + is + quote,
        "escape" + is + quote,
        "nullstr" + is + DuckSql.text(options.nullText()),
        "new_line" + is + "'\\n'");
  }

  @Override
  public TableDescriptor inspect(
      TableDescriptor asked, List<DataFile> files, DuckDb duck, Execution run) {
    return new CsvInference(asked, run).describe(files.stream().map(DataFile::path).toList());
  }

  @Override
  public BatchSource readExisting(FileScan scan, List<DataFile> files) {
    List<CsvScan.Input> inputs =
        files.stream().map(file -> new CsvScan.Input(file.path(), file.partition())).toList();
    BatchSource rows =
        new CsvScan(
            scan.table(),
            DataFile.columnsOf(scan.table()),
            scan.columns(),
            inputs,
            scan.execution());
    return scan.finish(rows, Column.types(scan.columns()), 0);
  }
}
