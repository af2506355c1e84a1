package io.rollcall.internal.gateway.shell;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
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
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jline.utils.AttributedString;
import org.jspecify.annotations.Nullable;

/**
 * Prints a result as it arrives, with every cell whole. sqlline's own formats cut cells to a width,
 * and print NULL as they print the word.
 */
final class ResultPrinter {
  /** A table's widths come from this many rows; a later, wider cell pushes its line out. */
  private static final int ROWS_MEASURED = 10_000;

  private static final int ROWS_BETWEEN_CHECKS = 1000;

  /** How a formula begins, in full-width letters too. A spreadsheet may trim the blanks first. */
  private static final Pattern FORMULA = Pattern.compile("[\\t\\r]|\\s*+[=+\\-@＝＋－＠]");

  private static final Pattern NUMBER = Pattern.compile("-\\d++(?:\\.\\d++)?(?:[eE][+-]?\\d++)?");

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

  void print(Format format) throws SQLException, IOException {
    switch (format) {
      case TABLE -> printTable();
      case CSV -> printCsv();
      case JSON -> printJson();
    }
  }

  private boolean next() throws SQLException, IOException {
    if (++count % ROWS_BETWEEN_CHECKS == 0 && out.checkError()) {
      throw new IOException("Standard output cannot be written.");
    }
    return rows.next();
  }

  private List<String> cells(Cell cell) throws SQLException {
    List<String> cells = new ArrayList<>();
    for (int index = 0; index < labels.size(); index++) {
      cells.add(cell.format(index, rows.getString(index + 1)));
    }
    return cells;
  }

  private void printTable() throws SQLException, IOException {
    Cell cell = (index, text) -> text == null ? "NULL" : Shell.printable(text);
    List<String> header = labels.stream().map(Shell::printable).toList();
    int[] widths = header.stream().mapToInt(ResultPrinter::width).toArray();
    List<List<String>> measured = new ArrayList<>();
    while (measured.size() < ROWS_MEASURED && next()) {
      List<String> row = cells(cell);
      Arrays.setAll(widths, index -> Math.max(widths[index], width(row.get(index))));
      measured.add(row);
    }
    String rule =
        Arrays.stream(widths)
            .mapToObj(width -> "-".repeat(width + 2))
            .collect(Collectors.joining("+", "+", "+"));
    out.println(rule);
    printLine(header, widths);
    out.println(rule);
    measured.forEach(row -> printLine(row, widths));
    while (next()) {
      printLine(cells(cell), widths);
    }
    if (!measured.isEmpty()) {
      out.println(rule);
    }
  }

  private void printLine(List<String> cells, int[] widths) {
    for (int index = 0; index < widths.length; index++) {
      String text = cells.get(index);
      String padding = " ".repeat(Math.max(0, widths[index] - width(text)));
      out.print("| " + (isNumber(index) ? padding + text : text + padding) + " ");
    }
    out.println("|");
  }

  private void printCsv() throws SQLException, IOException {
    out.println(labels.stream().map(ResultPrinter::csv).collect(Collectors.joining(",")));
    while (next()) {
      out.println(
          String.join(
              ",", cells((index, text) -> text == null ? "" : isNumber(index) ? text : csv(text))));
    }
  }

  private void printJson() throws SQLException, IOException {
    List<String> keys = uniqueKeys();
    out.print("[");
    String separator = "";
    while (next()) {
      out.println(separator);
      out.print(
          "{"
              + String.join(",", cells((index, text) -> keys.get(index) + ":" + json(index, text)))
              + "}");
      separator = ",";
    }
    out.println(separator.isEmpty() ? "]" : System.lineSeparator() + "]");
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
    return keys.stream().map(ResultPrinter::jsonString).toList();
  }

  private String json(int index, @Nullable String text) {
    if (text == null) {
      return "null";
    }
    boolean finite = isNumber(index) && !text.equals("NaN") && !text.endsWith("Infinity");
    return finite || types.get(index) == Types.BOOLEAN ? text : jsonString(text);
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

  private static String jsonString(String text) {
    return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
  }

  /**
   * Empty text is quoted, so that it differs from NULL. So is text with a semicolon or a tab, at
   * which some spreadsheets would begin a new cell.
   */
  private static String csv(String value) {
    String text =
        FORMULA.matcher(value).lookingAt() && !NUMBER.matcher(value).matches()
            ? "'" + value
            : value;
    boolean plain =
        !text.isEmpty() && text.chars().noneMatch(letter -> ",;\t\"\r\n".indexOf(letter) >= 0);
    return plain ? text : '"' + text.replace("\"", "\"\"") + '"';
  }

  private static int width(String text) {
    return new AttributedString(text).columnLength();
  }

  private interface Cell {
    String format(int index, @Nullable String text);
  }
}
