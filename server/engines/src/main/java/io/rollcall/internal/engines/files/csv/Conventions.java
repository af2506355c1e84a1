package io.rollcall.internal.engines.files.csv;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.engines.files.csv.ColumnGuess.Example;
import io.rollcall.internal.engines.files.csv.ColumnGuess.Reading;
import io.rollcall.internal.protocol.RollcallException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Settles a table's decimal mark and order of dates. One value that can be read in only one way
 * decides for all columns; without one, the user is asked.
 */
final class Conventions {
  private Conventions() {}

  /**
   * Adds the decimal mark, if it is anything but a plain point.
   *
   * @param delimiter a comma goes with decimal points, and any other may go with either mark
   */
  static CsvOptions withDecimalMark(CsvOptions options, List<ColumnGuess> columns, char delimiter) {
    if (options.has(CsvOptions.DECIMAL)) {
      return options;
    }
    List<ColumnGuess> marked =
        columns.stream().filter(column -> column.punctuated().isPresent()).toList();
    List<ColumnGuess> points = readAs(marked, Set.of(Reading.POINT));
    List<ColumnGuess> commas =
        readAs(marked, Set.of(Reading.COMMA)).stream()
            .filter(column -> column.hasComma() || delimiter != ',')
            .toList();
    List<ColumnGuess> either = readAs(marked, Reading.NUMBERS);
    if (!commas.isEmpty() && (points.isEmpty() || delimiter != ',')) {
      if (!points.isEmpty()) {
        throw askForMark(
            commas.get(0), "but column " + example(points.get(0)).column() + " has decimal points");
      }
      for (ColumnGuess column : either) {
        if (delimiter == ',' && !column.hasComma()) {
          throw askForMark(
              column, "but column " + example(commas.get(0)).column() + " has decimal commas");
        }
      }
      return options.with(CsvOptions.DECIMAL, ',');
    }
    for (ColumnGuess column : either) {
      if (points.isEmpty() && (column.hasComma() || delimiter != ',')) {
        throw askForMark(column, "where the mark may separate either decimals or thousands");
      }
    }
    boolean grouped =
        Stream.concat(points.stream(), either.stream()).anyMatch(ColumnGuess::hasComma);
    return grouped ? options.with(CsvOptions.DECIMAL, '.') : options;
  }

  /** Refuses one file of a table if, by its own values, it is ambiguous or spelled otherwise. */
  static void checkAgreement(
      CsvOptions given, List<ColumnGuess> columns, char delimiter, CsvOptions settled) {
    CsvOptions own = withDateOrder(withDecimalMark(given, columns, delimiter), columns);
    for (ColumnGuess column : columns) {
      if (column.punctuated().isPresent()
          && !own.decimal().orElse('.').equals(settled.decimal().orElse('.'))) {
        throw askForMark(column, "but another file has the other decimal mark");
      }
      if (column.ambiguousDate().isPresent() && !own.dateOrder().equals(settled.dateOrder())) {
        throw askForOrder(
            column.ambiguousDate().get(), "but another file has day and month the other way round");
      }
    }
  }

  private static List<ColumnGuess> readAs(List<ColumnGuess> columns, Set<Reading> readings) {
    return columns.stream().filter(column -> column.numberReadings().equals(readings)).toList();
  }

  private static Example example(ColumnGuess column) {
    return column.punctuated().orElseThrow();
  }

  private static RollcallException askForMark(ColumnGuess column, String why) {
    return example(column)
        .error(
            why
                + "; add "
                + CsvOptions.spell(CsvOptions.DECIMAL, '.')
                + " or "
                + CsvOptions.spell(CsvOptions.DECIMAL, ','));
  }

  /** Adds the order of dates, if any date depends on it. */
  static CsvOptions withDateOrder(CsvOptions options, List<ColumnGuess> columns) {
    List<Example> ambiguous =
        columns.stream().flatMap(column -> column.ambiguousDate().stream()).toList();
    if (options.has(CsvOptions.DATE_ORDER) || ambiguous.isEmpty()) {
      return options;
    }
    Set<Reading> orders = EnumSet.of(Reading.DMY, Reading.MDY);
    for (ColumnGuess column : columns) {
      Example date = column.ambiguousDate().orElse(null);
      if (date != null && requireNonNull(DateText.parse(date.text())).shortYear()) {
        throw askForOrder(date, "a date whose year has two digits, which would mean 1969 to 2068");
      }
      orders.retainAll(date == null ? Reading.DATES : column.dateReadings());
      if (orders.isEmpty()) {
        throw askForOrder(
            column.ambiguousDate().orElseThrow(),
            "but another column has day and month the other way round");
      }
    }
    for (Example date : ambiguous) {
      // Where dates are written with dots, the day comes first.
      if (orders.size() > 1 && !date.text().matches("[0-9]{1,2}\\..*")) {
        throw askForOrder(date, "where either the day or the month may come first");
      }
    }
    return options.with(CsvOptions.DATE_ORDER, orders.iterator().next().order().option());
  }

  private static RollcallException askForOrder(Example date, String why) {
    return date.error(
        why + "; add " + CsvOptions.spell(CsvOptions.DATE_ORDER, "dmy") + ", or 'mdy' or 'ymd'");
  }
}
