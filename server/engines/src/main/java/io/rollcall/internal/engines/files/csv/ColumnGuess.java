package io.rollcall.internal.engines.files.csv;

import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.RollcallException;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Which ways of reading a column fit all its values so far. */
final class ColumnGuess {
  /** So many values are tried in every way, to tell a spoilt column from one of plain text. */
  private static final int SURVEY = 200;

  private static final Pattern DATE_NAME =
      Pattern.compile(
          "(?i)(?:^|[^a-z])(?:date|day|time|at|on)$|dat(?:e|um)|(?:creat|updat|join)ed$");

  /** Days since 1899, from 1982 to 2064. */
  private static final Pattern SERIAL_DATE = Pattern.compile("[3-5][0-9]{4}(?:[.,][0-9]+)?");

  private static final Pattern VERSION_NAME = Pattern.compile("(?i)version|release");

  /** As a spreadsheet shows money and shares. */
  private static final Pattern AMOUNT =
      Pattern.compile(
          "(?=.*[%(\\p{Sc}A-Z])[-−(]?(?:\\p{Sc}|[A-Z]{3}\\h)?\\h?-?[0-9][0-9.,'\\h]*(?:[%\\p{Sc}]|\\h[A-Z]{3})?[-)]?");

  private final String name;
  private final boolean declared;
  private final Set<Reading> allowed;
  private final Set<Reading> possible;
  private final Map<Reading, Example> misfits = new EnumMap<>(Reading.class);
  private final Multiset<Reading> fitsInSurvey = EnumMultiset.create(Reading.class);
  private final NumberGuess withPoint = new NumberGuess('.');
  private final NumberGuess withComma = new NumberGuess(',');
  private long values;
  private boolean code;
  private DataType timeType = DataType.DATE;
  private @Nullable Example punctuated;
  private @Nullable Example ambiguousDate;
  private boolean anyComma;
  private boolean serialDates;
  private int amounts;
  private int fewestPlaces = Integer.MAX_VALUE;
  private @Nullable Example amount;
  private @Nullable Example padded;
  private @Nullable Example doubtful;

  /** A way to read a value. */
  enum Reading {
    BOOLEAN,
    POINT,
    COMMA,
    TIME,
    DMY,
    MDY,
    YMD;

    static final Set<Reading> NUMBERS = Sets.immutableEnumSet(POINT, COMMA);
    static final Set<Reading> DATES = Sets.immutableEnumSet(DMY, MDY, YMD);

    DateText.Order order() {
      return switch (this) {
        case DMY -> DateText.Order.DMY;
        case MDY -> DateText.Order.MDY;
        default -> DateText.Order.YMD;
      };
    }
  }

  /** A value that a message can point at. */
  record Example(Place place, String column, String text) {
    RollcallException error(String rest) {
      return ErrorCode.BAD_FILE.error("%s", sentence(rest));
    }

    String sentence(String rest) {
      return place.sentence("column %s holds '%.60s', %s", column, text, rest);
    }
  }

  /** A declared column has its type already, so values that fit no reading say nothing. */
  ColumnGuess(String name, Set<Reading> allowed, boolean declared) {
    this.name = name;
    this.allowed = allowed;
    this.declared = declared;
    possible = EnumSet.noneOf(Reading.class);
    possible.addAll(allowed);
    serialDates = DATE_NAME.matcher(name).find();
  }

  /** One that has seen no value, and tries every spelling of the type that this one has found. */
  ColumnGuess afresh() {
    Set<Reading> readings = EnumSet.noneOf(Reading.class);
    readings.addAll(numberReadings().isEmpty() ? Set.of() : Reading.NUMBERS);
    readings.addAll(dateReadings().isEmpty() ? Set.of() : Reading.DATES);
    readings.retainAll(allowed);
    return new ColumnGuess(name, readings, declared);
  }

  static boolean isValue(String text) {
    return NumberText.plain(text, '.') != null
        || NumberText.plain(text, ',') != null
        || DateText.parse(text) != null
        || DateText.parseTime(text) != null;
  }

  void observe(String field, CsvFile file, Row row) {
    boolean surveying = values < SURVEY;
    String text = surveying || !possible.isEmpty() ? Row.BLANK.trimFrom(field) : "";
    if (text.isEmpty()) {
      return;
    }
    values++;
    Set<Reading> tried = surveying ? allowed : possible;
    DateText date = !Collections.disjoint(tried, Reading.DATES) ? DateText.parse(text) : null;
    Set<Reading> fitting = EnumSet.noneOf(Reading.class);
    for (Reading reading : tried) {
      if (fits(reading, text, date)) {
        fitting.add(reading);
        if (surveying) {
          fitsInSurvey.add(reading);
        }
      }
    }
    if (declared && Collections.disjoint(fitting, possible)) {
      return;
    }
    Example example = new Example(file.placeOf(row), name, text);
    if (surveying && fitting.isEmpty() && AMOUNT.matcher(text).matches() && amounts++ == 0) {
      amount = example;
    }
    for (Reading reading : possible) {
      if (!fitting.contains(reading)) {
        misfits.put(reading, example);
      }
    }
    possible.retainAll(fitting);
    note(example, date, fitting);
  }

  private boolean fits(Reading reading, String text, @Nullable DateText date) {
    return switch (reading) {
      case BOOLEAN -> text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false");
      case POINT -> withPoint.accept(text);
      case COMMA -> withComma.accept(text);
      case TIME ->
          text.indexOf(':') > 0
              && (text.indexOf(':') == 2 || text.length() > 4)
              && DateText.parseTime(text) != null;
      case DMY, MDY, YMD -> date != null && date.in(reading.order()) != null;
    };
  }

  private void note(Example example, @Nullable DateText date, Set<Reading> fitting) {
    String text = example.text();
    serialDates = serialDates && SERIAL_DATE.matcher(text).matches();
    if (!Collections.disjoint(fitting, Reading.NUMBERS)) {
      code |= !declared && NumberText.isCode(text);
      anyComma |= text.indexOf(',') >= 0;
      if (punctuated == null && (anyComma || text.indexOf('.') >= 0)) {
        punctuated = example;
      }
      int places = text.indexOf('.') < 0 ? 0 : text.length() - text.indexOf('.') - 1;
      fewestPlaces = places == 0 ? fewestPlaces : Math.min(fewestPlaces, places);
      padded = padded == null && places > 1 && text.endsWith("0") ? example : padded;
      boolean exponent = text.indexOf('E') > 0 || text.indexOf('e') > 0;
      doubtful = doubtful == null && exponent && text.matches("[0-9]+.[0-9]+") ? example : doubtful;
    }
    if (date != null) {
      if (date.time() != null && !timeType.isMoment()) {
        timeType = date.zone() == null ? DataType.LOCAL_TIMESTAMP : DataType.TIMESTAMPTZ;
      }
      ambiguousDate = ambiguousDate == null && date.inAnyOrder() == null ? example : ambiguousDate;
    }
  }

  /** The decimal marks that fit, if it holds numbers. */
  Set<Reading> numberReadings() {
    return code ? Set.of() : among(Reading.NUMBERS);
  }

  /** The orders that fit, if it holds dates. */
  Set<Reading> dateReadings() {
    return among(Reading.DATES);
  }

  private Set<Reading> among(Set<Reading> readings) {
    return possible.stream().filter(readings::contains).collect(Collectors.toSet());
  }

  /** Its first number with a point or a comma. */
  Optional<Example> punctuated() {
    return Optional.ofNullable(numberReadings().isEmpty() ? null : punctuated);
  }

  boolean hasComma() {
    return anyComma;
  }

  /** Its first date that depends on the order. */
  Optional<Example> ambiguousDate() {
    return Optional.ofNullable(dateReadings().isEmpty() ? null : ambiguousDate);
  }

  DataType type(Reading numbers) {
    if (values == 0) {
      return DataType.VARCHAR;
    }
    if (possible.contains(Reading.BOOLEAN)) {
      return DataType.BOOLEAN;
    }
    if (numberReadings().contains(numbers)) {
      return (numbers == Reading.POINT ? withPoint : withComma).type();
    }
    if (!dateReadings().isEmpty()) {
      return timeType;
    }
    return possible.contains(Reading.TIME) ? DataType.TIME : DataType.VARCHAR;
  }

  /** Why its type may not be what the file's author meant. */
  Optional<String> caveat(Reading numbers) {
    if (type(numbers).kind() == Kind.VARCHAR) {
      return whyText(numbers);
    }
    if (serialDates) {
      return Optional.of(
          "Column "
              + name
              + " is read as numbers, but may be a spreadsheet's serial dates; if so, format it as dates and save the file again.");
    }
    // A program pads all its numbers alike, so 1.10 beside 1.1 is another value.
    boolean versions =
        padded != null
            && numbers == Reading.POINT
            && (VERSION_NAME.matcher(name).find()
                || fewestPlaces < padded.text().length() - padded.text().indexOf('.') - 1);
    String why = "which is read as a number; for codes or versions, declare the column VARCHAR";
    return Optional.ofNullable(versions ? padded : doubtful).map(value -> value.sentence(why));
  }

  /** If at least half its first values are something else. */
  private Optional<String> whyText(Reading numbers) {
    long surveyed = Math.min(values, SURVEY);
    if (amount != null && 2L * (amounts + fitsInSurvey.count(numbers)) > surveyed) {
      return Optional.of(amount.sentence("and so is read as text; save it as plain numbers"));
    }
    Reading usual =
        allowed.stream()
            .filter(reading -> reading == numbers || !Reading.NUMBERS.contains(reading))
            .max(Comparator.comparingInt(fitsInSurvey::count))
            .orElseThrow();
    Kind kind = usual == numbers ? Kind.DOUBLE : Kind.DATE;
    String why = "unlike its other values, and so is read as text";
    return Optional.ofNullable(misfits.get(usual))
        .filter(misfit -> !code && 2L * fitsInSurvey.count(usual) >= surveyed)
        .map(misfit -> misfit.sentence(why + ValueParser.remedy(misfit.text(), kind)));
  }
}
