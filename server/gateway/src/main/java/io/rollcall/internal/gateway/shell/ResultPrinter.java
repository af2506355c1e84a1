package io.rollcall.internal.gateway.shell;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import io.rollcall.internal.engines.text.FormulaGuard;
import java.io.IOException;
import java.io.PrintWriter;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jline.utils.AttributedString;
import org.jspecify.annotations.Nullable;

/** Prints a result as it arrives, with every cell whole. */
final class ResultPrinter {
  /** A table's widths come from this many rows; a later, wider cell pushes its line out. */
  private static final int ROWS_MEASURED = 10_000;

  private static final int ROWS_BETWEEN_CHECKS = 1000;

  /**
   * Empty text is quoted, so that it differs from NULL. So is text with a semicolon or a tab, at
   * which some spreadsheets would begin a new cell.
   */
  private static final QuoteStrategy QUOTES =
      new QuoteStrategy() {
        @Override
        public boolean quoteEmpty(int line, int field) {
          return true;
        }

        @Override
        public boolean quoteValue(int line, int field, String value) {
          return value.indexOf(';') >= 0 || value.indexOf('\t') >= 0;
        }
      };

  private final ResultSet rows;
  private final PrintWriter out;
  private final List<String> labels = new ArrayList<>();
  private final List<Integer> types = new ArrayList<>();
  private long count;

  ResultPrinter(ResultSet rows, PrintWriter out) throws SQLException {
    this.rows = rows;
    this.out = out;
    ResultSetMetaData columns = rows.getMetaData();
    for (int column = 1; column <= columns.getColumnCount(); column++) {
      labels.add(columns.getColumnLabel(column));
      types.add(columns.getColumnType(column));
    }
  }

  /** Gives the number of rows. */
  long print(Format format) throws SQLException, IOException {
    switch (format) {
      case TABLE -> printTable(firstRows());
      case VERTICAL -> printVertical(List.of());
      case AUTO -> {
        List<@Nullable String[]> first = firstRows();
        if (first.stream().flatMap(Arrays::stream).anyMatch(ResultPrinter::hasLines)) {
          printVertical(first);
        } else {
          printTable(first);
        }
      }
      case CSV -> printCsv();
      case JSON -> printJson();
    }
    return count;
  }

  private @Nullable String @Nullable [] next() throws SQLException, IOException {
    if (!rows.next()) {
      return null;
    }
    if (++count % ROWS_BETWEEN_CHECKS == 0 && out.checkError()) {
      throw new IOException("Standard output cannot be written.");
    }
    @Nullable String[] cells = new String[labels.size()];
    for (int index = 0; index < cells.length; index++) {
      cells[index] = rows.getString(index + 1);
    }
    return cells;
  }

  private List<@Nullable String[]> firstRows() throws SQLException, IOException {
    List<@Nullable String[]> first = new ArrayList<>();
    for (var row = next(); row != null; row = first.size() < ROWS_MEASURED ? next() : null) {
      first.add(row);
    }
    return first;
  }

  private static boolean hasLines(@Nullable String cell) {
    return cell != null && cell.indexOf('\n') >= 0;
  }

  private static String shown(@Nullable String cell) {
    return cell == null ? "NULL" : Screen.printable(cell);
  }

  private void printTable(List<@Nullable String[]> first) throws SQLException, IOException {
    int[] widths = labels.stream().mapToInt(label -> width(shown(label))).toArray();
    for (var row : first) {
      Arrays.setAll(widths, index -> Math.max(widths[index], width(shown(row[index]))));
    }
    String rule =
        Arrays.stream(widths)
            .mapToObj(width -> "-".repeat(width + 2))
            .collect(Collectors.joining("+", "+", "+"));
    out.println(rule);
    printLine(labels.toArray(String[]::new), widths);
    out.println(rule);
    first.forEach(row -> printLine(row, widths));
    for (var row = next(); row != null; row = next()) {
      printLine(row, widths);
    }
    if (count > 0) {
      out.println(rule);
    }
  }

  private void printLine(@Nullable String[] cells, int[] widths) {
    for (int index = 0; index < widths.length; index++) {
      String text = shown(cells[index]);
      String padding = " ".repeat(Math.max(0, widths[index] - width(text)));
      out.print("| " + (isNumber(index) ? padding + text : text + padding) + " ");
    }
    out.println("|");
  }

  private void printVertical(List<@Nullable String[]> first) throws SQLException, IOException {
    int width = labels.stream().mapToInt(label -> width(shown(label))).max().orElse(0);
    long number = 0;
    for (var row : first) {
      printBlock(++number, row, width);
    }
    for (var row = next(); row != null; row = next()) {
      printBlock(++number, row, width);
    }
  }

  private void printBlock(long number, @Nullable String[] cells, int width) {
    out.println("-[ row " + number + " ]" + "-".repeat(width));
    for (int index = 0; index < cells.length; index++) {
      String label = shown(labels.get(index));
      for (String line : requireNonNullElse(cells[index], "NULL").split("\r?\n", -1)) {
        out.println(
            label + " ".repeat(width - width(label)) + " | " + shown(line.replace("\t", "    ")));
        label = "";
      }
    }
  }

  private void printCsv() throws SQLException, IOException {
    CsvWriter csv =
        CsvWriter.builder()
            .quoteStrategy(QUOTES)
            .lineDelimiter(LineDelimiter.PLATFORM)
            .bufferSize(0)
            .build(out);
    csv.writeRecord(labels.stream().map(FormulaGuard::add).toList());
    for (var row = next(); row != null; row = next()) {
      for (int index = 0; index < row.length; index++) {
        String text = row[index];
        row[index] = text == null || isNumber(index) ? text : FormulaGuard.add(text);
      }
      csv.writeRecord(row);
    }
  }

  private void printJson() throws SQLException, IOException {
    List<String> keys = uniqueKeys();
    try (JsonGenerator json = new JsonFactory().createGenerator(out)) {
      json.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET).setRootValueSeparator(null);
      json.writeRaw('[');
      for (var row = next(); row != null; row = next()) {
        json.writeRaw((count == 1 ? "" : ",") + System.lineSeparator());
        json.writeStartObject();
        for (int index = 0; index < row.length; index++) {
          json.writeFieldName(keys.get(index));
          writeValue(json, index, row[index]);
        }
        json.writeEndObject();
      }
      json.writeRaw(count == 0 ? "" : System.lineSeparator());
    }
    out.println("]");
  }

  /** A JSON reader would keep only one of two columns with the same label. */
  private List<String> uniqueKeys() {
    Set<String> keys = new LinkedHashSet<>();
    for (String label : labels) {
      String key = label;
      for (int number = 2; !keys.add(key); number++) {
        key = label + "_" + number;
      }
    }
    return List.copyOf(keys);
  }

  private void writeValue(JsonGenerator json, int index, @Nullable String text) throws IOException {
    boolean finite =
        text != null && isNumber(index) && !text.equals("NaN") && !text.endsWith("Infinity");
    if (finite || (text != null && types.get(index) == Types.BOOLEAN)) {
      json.writeRawValue(text);
    } else {
      json.writeString(text);
    }
  }

  private boolean isNumber(int index) {
    return switch (types.get(index)) {
      case Types.TINYINT,
          Types.SMALLINT,
          Types.INTEGER,
          Types.BIGINT,
          Types.REAL,
          Types.DOUBLE,
          Types.DECIMAL ->
          true;
      default -> false;
    };
  }

  private static int width(String text) {
    return new AttributedString(text).columnLength();
  }
}
