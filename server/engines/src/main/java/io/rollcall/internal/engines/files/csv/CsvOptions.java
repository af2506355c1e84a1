package io.rollcall.internal.engines.files.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.protocol.RollcallException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The options of a csv table, as they are stored. What is absent is found from the files. */
public record CsvOptions(Map<String, String> values) {
  static final String DELIMITER = "delimiter";
  static final String HEADER = "header";
  static final String QUOTE = "quote";
  static final String NULL = "null";
  static final String ESCAPE_FORMULAS = "escape_formulas";
  static final String ENCODING = "encoding";
  static final String SKIP = "skip";
  static final String FOOTER = "footer";
  static final String TRIM = "trim";
  static final String DECIMAL = "decimal";
  static final String DATE_ORDER = "date_order";
  static final String BY_NAME = "by_name";
  static final String EMPTY_ROWS = "empty_rows";

  /** Ends the name of a file in which we escaped formulas. */
  public static final String ESCAPED_FILE = ".escaped.csv";

  private static final List<String> FOR_ALL =
      List.of(DELIMITER, HEADER, QUOTE, NULL, ESCAPE_FORMULAS);
  private static final List<String> FOR_EXISTING =
      List.of(ENCODING, SKIP, FOOTER, TRIM, DECIMAL, DATE_ORDER, BY_NAME, EMPTY_ROWS);

  /** What Spark and DuckDB call them. */
  private static final Map<String, String> ALIASES =
      Map.of(
          "sep", DELIMITER,
          "delim", DELIMITER,
          "nullvalue", NULL,
          "nullstr", NULL,
          "charset", ENCODING,
          "decimal_separator", DECIMAL);

  /** Refuses unknown options and values, and gives the others in one spelling. */
  public static CsvOptions check(Map<String, String> asked, boolean existingFiles) {
    Map<String, String> values = new TreeMap<>();
    for (Map.Entry<String, String> option : new TreeMap<>(asked).entrySet()) {
      String key = ALIASES.getOrDefault(option.getKey(), option.getKey());
      if (!FOR_ALL.contains(key) && !FOR_EXISTING.contains(key)) {
        throw ErrorCode.UNSUPPORTED.error(
            "The csv engine has no option '%s'; it has %s, and for existing files %s.",
            key, String.join(", ", FOR_ALL), String.join(", ", FOR_EXISTING));
      }
      if (!existingFiles && FOR_EXISTING.contains(key)) {
        throw ErrorCode.UNSUPPORTED.error(
            "The option '%s' is only for a table that is declared over existing files.", key);
      }
      if (values.put(key, checked(key, option.getValue())) != null) {
        throw ErrorCode.INVALID_ARGUMENT.error("The option '%s' is given twice.", key);
      }
    }
    CsvOptions options = new CsvOptions(values);
    char delimiter = options.delimiter().orElse(',');
    if (delimiter == options.quote()) {
      throw invalid(QUOTE, "differ from the delimiter", String.valueOf(delimiter));
    }
    if (CharMatcher.anyOf("\0\r\n" + delimiter + options.quote())
        .matchesAnyOf(options.nullText())) {
      throw invalid(NULL, "hold no delimiter, quote or line break", options.nullText());
    }
    return options;
  }

  private static String checked(String key, String value) {
    return switch (key) {
      case DELIMITER, QUOTE -> mark(key, value);
      case HEADER, ESCAPE_FORMULAS, TRIM, BY_NAME -> oneOf(key, value, "true", "false");
      case DECIMAL -> oneOf(key, value, ".", ",");
      case EMPTY_ROWS -> oneOf(key, value, "keep", "skip");
      case DATE_ORDER -> oneOf(key, value, "dmy", "mdy", "ymd");
      case SKIP, FOOTER -> {
        if (!value.matches("[0-9]{1,4}")) {
          throw invalid(key, "be a number from 0 to 9999", value);
        }
        yield value;
      }
      case ENCODING -> {
        try {
          yield Charset.forName(value.equalsIgnoreCase("latin-1") ? "latin1" : value).name();
        } catch (IllegalArgumentException e) {
          throw invalid(key, "name a character set, such as 'windows-1252'", value).causedBy(e);
        }
      }
      default -> value;
    };
  }

  /** SQL has no escapes, so a tab may be spelled out, and any character in Hive's octal. */
  private static String mark(String key, String value) {
    String mark = value.equals("\\t") || value.equalsIgnoreCase("tab") ? "\t" : value;
    if (value.matches("\\\\[01][0-7]{2}")) {
      mark = Character.toString(Integer.parseInt(value.substring(1), 8));
    }
    if (!mark.matches("[^\\p{L}\\p{N}\\r\\n\\x00]")
        || mark.charAt(0) > (key.equals(QUOTE) ? 127 : 0xD7FF)) {
      throw invalid(key, "be one character, and no letter, digit or line break", value);
    }
    return mark;
  }

  private static String oneOf(String key, String value, String... choices) {
    String folded = Names.fold(value);
    if (!List.of(choices).contains(folded)) {
      throw invalid(key, "be '" + String.join("' or '", choices) + "'", value);
    }
    return folded;
  }

  private static RollcallException invalid(String key, String rule, String value) {
    return ErrorCode.INVALID_ARGUMENT.error("The option '%s' must %s, not '%s'.", key, rule, value);
  }

  /** As a message suggests it. */
  static String spell(String key, Object value) {
    return "OPTIONS (" + key + " '" + value.toString().replace("\t", "\\t") + "')";
  }

  CsvOptions with(String key, Object value) {
    Map<String, String> more = new TreeMap<>(values);
    more.put(key, value.toString());
    return new CsvOptions(more);
  }

  boolean has(String key) {
    return values.containsKey(key);
  }

  private Optional<String> get(String key) {
    return Optional.ofNullable(values.get(key));
  }

  public Optional<Character> delimiter() {
    return get(DELIMITER).map(text -> text.charAt(0));
  }

  public boolean hasHeader() {
    return get(HEADER).map(Boolean::valueOf).orElse(true);
  }

  public char quote() {
    return get(QUOTE).orElse("\"").charAt(0);
  }

  public String nullText() {
    return get(NULL).orElse("");
  }

  public boolean escapesFormulas(boolean unlessSaid) {
    return get(ESCAPE_FORMULAS).map(Boolean::valueOf).orElse(unlessSaid);
  }

  public boolean escapesFormulas(Path file) {
    return escapesFormulas(file.toString().endsWith(ESCAPED_FILE));
  }

  /** Programs that write part files, as we and Spark do, pad no table with empty rows. */
  boolean keepsEmptyRows(Path file) {
    return get(EMPTY_ROWS)
        .map("keep"::equals)
        .orElse(String.valueOf(file.getFileName()).startsWith("part-"));
  }

  Charset encoding() {
    return get(ENCODING).map(Charset::forName).orElse(UTF_8);
  }

  Optional<Integer> skip() {
    return get(SKIP).map(Integer::valueOf);
  }

  int footer() {
    return get(FOOTER).map(Integer::valueOf).orElse(0);
  }

  Optional<Boolean> trim() {
    return get(TRIM).map(Boolean::valueOf);
  }

  Optional<Character> decimal() {
    return get(DECIMAL).map(text -> text.charAt(0));
  }

  Optional<DateText.Order> dateOrder() {
    return get(DATE_ORDER).map(text -> DateText.Order.valueOf(text.toUpperCase(Locale.ROOT)));
  }

  boolean matchesByName() {
    return hasHeader() && get(BY_NAME).map(Boolean::valueOf).orElse(true);
  }
}
