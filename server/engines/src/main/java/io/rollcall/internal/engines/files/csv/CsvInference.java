package io.rollcall.internal.engines.files.csv;

import static io.rollcall.internal.engines.files.csv.CsvOptions.spell;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.engines.files.csv.ColumnGuess.Reading;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Kind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads existing files from end to end, to learn their columns and how they spell values. */
public final class CsvInference {
  private static final Pattern TOTAL =
      Pattern.compile(
          "(?iu)(?:(?:grand |sub)?totals?|sum|summe|gesamt(?:summe|ergebnis)?|totale|totaal|suma|итого|合计|合計):?");

  private final TableDescriptor asked;
  private final Execution execution;
  private final boolean declared;
  private final List<ColumnGuess> guesses = new ArrayList<>();
  private CsvOptions options;
  private List<Column> columns;
  private char delimiter = ',';
  private boolean anyOtherDelimiter;

  /** The table has the columns that were declared for the files, or none. */
  public CsvInference(TableDescriptor asked, Execution execution) {
    this.asked = asked;
    this.execution = execution;
    options = new CsvOptions(asked.options());
    columns = asked.columns();
    declared = !columns.isEmpty();
  }

  /** The table with its columns, and with the options that later scans must not guess anew. */
  public TableDescriptor describe(List<Path> files) {
    for (Path path : files) {
      if (guesses.isEmpty()) {
        settleColumns(path);
      }
      try (CsvFile file = new CsvFile(path, options, asked)) {
        observe(path, file);
      }
    }
    if (columns.isEmpty()) {
      throw ErrorCode.BAD_FILE.error(
          "File %s is empty, so it has no columns to infer.", files.get(0));
    }
    CsvOptions settled =
        Conventions.withDateOrder(
            Conventions.withDecimalMark(options, guesses, delimiter), guesses);
    if (files.size() > 1 && (anyOtherDelimiter || !settled.values().equals(options.values()))) {
      files.forEach(path -> checkAlone(path, settled));
    }
    options = settled;
    return asked.withColumns(declared ? columns : inferred()).withOptions(options.values());
  }

  private List<Column> inferred() {
    Reading numbers = numberReading();
    List<Column> typed = new ArrayList<>();
    for (int c = 0; c < columns.size(); c++) {
      guesses.get(c).caveat(numbers).ifPresent(execution::warn);
      typed.add(new Column(columns.get(c).name(), guesses.get(c).type(numbers)));
    }
    return typed;
  }

  private Reading numberReading() {
    return options.decimal().orElse('.') == '.' ? Reading.POINT : Reading.COMMA;
  }

  /** The first file that is not empty decides. */
  private void settleColumns(Path path) {
    try (CsvFile file = new CsvFile(path, options, asked)) {
      if (file.names().isEmpty()) {
        return;
      }
      delimiter = file.layout().syntax().delimiter();
      Row header = file.header();
      if (declared && header != null) {
        matchDeclared(file, header);
      } else if (!declared) {
        if (header != null && !options.has(CsvOptions.HEADER)) {
          checkHeader(file, header);
        }
        columns = file.names().stream().map(name -> new Column(name, DataType.VARCHAR)).toList();
      }
    }
    columns.forEach(
        column -> guesses.add(new ColumnGuess(column.name(), readingsOf(column), declared)));
  }

  private static void checkHeader(CsvFile file, Row header) {
    Optional<String> value = Layout.valueIn(header);
    if (value.isPresent()) {
      throw file.placeOf(header)
          .error(
              "the header would have the column '%.60s', which looks like data; add %s or %s, or 'skip' for lines above the header",
              value.get(), spell(CsvOptions.HEADER, true), spell(CsvOptions.HEADER, false));
    }
    long unnamed =
        IntStream.range(0, file.names().size()).filter(at -> !header.isFilled(at)).count();
    if (unnamed > (header.isFilled(0) ? 0 : 1)) {
      throw file.placeOf(header)
          .error(
              "the header leaves columns without a name; add %s if the names are in the next line, or %s to number them",
              spell(CsvOptions.SKIP, header.line()), spell(CsvOptions.HEADER, true));
    }
  }

  /** Where the first row has none of the declared names, it is either data or another header. */
  private void matchDeclared(CsvFile file, Row first) {
    boolean anyName = file.names().stream().anyMatch(name -> asked.indexOf(name) >= 0);
    if (options.has(CsvOptions.BY_NAME) || anyName) {
      return;
    }
    if (!options.has(CsvOptions.HEADER)) {
      if (Layout.valueIn(first).isPresent()
          && file.layout().linesBefore() == options.skip().orElse(0)) {
        options = options.with(CsvOptions.HEADER, false);
        return;
      }
      throw file.placeOf(first)
          .error(
              "this row has none of the table's column names; add %s if it is a header, or %s if it is data",
              spell(CsvOptions.HEADER, true), spell(CsvOptions.HEADER, false));
    }
    options = options.with(CsvOptions.BY_NAME, false);
  }

  private Set<Reading> readingsOf(Column column) {
    Set<Reading> readings = EnumSet.allOf(Reading.class);
    Kind kind = column.type().kind();
    if (declared) {
      readings.retainAll(
          kind.isNumeric() ? Reading.NUMBERS : kind.isTemporal() ? Reading.DATES : Set.of());
    }
    if (options.has(CsvOptions.DECIMAL)) {
      readings.removeIf(each -> Reading.NUMBERS.contains(each) && each != numberReading());
    }
    options
        .dateOrder()
        .ifPresent(
            order ->
                readings.removeIf(each -> Reading.DATES.contains(each) && each.order() != order));
    return readings;
  }

  /** Gives the last row. */
  private @Nullable Row feed(CsvFile file, List<ColumnGuess> into) {
    int[] fields = file.fieldsOf(columns);
    Row last = null;
    for (Row row = file.next(); row != null; row = file.next()) {
      execution.cancellation().check();
      for (int c = 0; c < fields.length; c++) {
        String value = file.value(row, fields[c]);
        if (value != null) {
          into.get(c).observe(value, file, row);
        }
      }
      last = row;
    }
    return last;
  }

  /** Files may come from different programs, so none takes its spelling from another. */
  private void checkAlone(Path path, CsvOptions settled) {
    try (CsvFile file = new CsvFile(path, options, asked)) {
      List<ColumnGuess> own = guesses.stream().map(ColumnGuess::afresh).toList();
      feed(file, own);
      Conventions.checkAgreement(options, own, file.layout().syntax().delimiter(), settled);
    }
  }

  private void observe(Path path, CsvFile file) {
    if (!declared && file.names().size() > columns.size()) {
      execution.warn("File " + path + " has columns that the first lacks, and they are left out.");
    }
    Row header = file.header();
    if (header != null && file.layout().linesBefore() > options.skip().orElse(0)) {
      execution.warn(
          file.placeOf(header)
              .sentence("this is taken for the header, and the lines above it are left out"));
    }
    Row last = feed(file, guesses);
    anyOtherDelimiter |= file.layout().syntax().delimiter() != ',';
    String leftOut = "this row is empty, and such rows are left out; as rows of NULLs they need %s";
    file.firstEmptyRow()
        .filter(place -> !options.has(CsvOptions.EMPTY_ROWS))
        .map(place -> place.sentence(leftOut, spell(CsvOptions.EMPTY_ROWS, "keep")))
        .ifPresent(execution::warn);
    if (last != null && !options.has(CsvOptions.FOOTER)) {
      refuseTotal(file, last);
    }
  }

  /** Read as data, a row of totals would double every sum. */
  private static void refuseTotal(CsvFile file, Row last) {
    List<String> cells =
        IntStream.range(0, last.width()).filter(last::isFilled).mapToObj(last::trimmed).toList();
    List<String> words = cells.stream().filter(cell -> !ColumnGuess.isValue(cell)).toList();
    if (cells.size() > 1 && words.size() == 1 && TOTAL.matcher(words.get(0)).matches()) {
      throw file.placeOf(last)
          .error(
              "the last row, '%s', looks like a total; add %s to leave it out, or %s to keep it",
              words.get(0), spell(CsvOptions.FOOTER, 1), spell(CsvOptions.FOOTER, 0));
    }
  }
}
