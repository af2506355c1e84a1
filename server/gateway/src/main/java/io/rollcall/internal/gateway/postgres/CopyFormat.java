package io.rollcall.internal.gateway.postgres;

import io.rollcall.internal.protocol.ErrorCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * The options of COPY.
 *
 * @param forceQuoted the columns whose values are always in quotes; a star stands for all
 */
record CopyFormat(
    boolean binary,
    boolean csv,
    boolean header,
    boolean escapesFormulas,
    char delimiter,
    String nullText,
    char quote,
    char escape,
    List<String> forceQuoted) {
  private static final Set<String> WITH_VALUES =
      Set.of("format", "delimiter", "null", "quote", "escape", "encoding");

  /** Reads both the list in brackets and the older words without. */
  static CopyFormat parse(Words words) {
    Map<String, String> given = new HashMap<>();
    List<String> forceQuoted = new ArrayList<>();
    words.take("WITH");
    boolean listed = words.take("(");
    while (!(listed ? words.take(")") : words.atEnd())) {
      String option = words.take("FORCE", "QUOTE") ? "force_quote" : words.name();
      words.take("AS");
      if (WITH_VALUES.contains(option)) {
        given.put(option, words.value());
      } else if (option.equals("csv") || option.equals("binary")) {
        given.put("format", option);
      } else if (option.equals("header") || option.equals("escape_formulas")) {
        given.put(option, listed && !words.sees(",") && !words.sees(")") ? words.value() : "true");
      } else if (option.equals("force_quote")) {
        readColumns(words, listed, forceQuoted);
      } else {
        throw ErrorCode.UNSUPPORTED.error("COPY has no option %.40s here.", option);
      }
      words.take(",");
    }
    words.expectEnd();
    return of(given, forceQuoted);
  }

  private static void readColumns(Words words, boolean listed, List<String> names) {
    if (words.take("*")) {
      names.add("*");
      return;
    }
    boolean bracketed = listed && words.take("(");
    do {
      names.add(words.name());
    } while (words.take(","));
    if (bracketed) {
      words.expect(")");
    }
  }

  private static CopyFormat of(Map<String, String> given, List<String> forceQuoted) {
    String format = given.getOrDefault("format", "text").toLowerCase(Locale.ROOT);
    if (!Set.of("text", "csv", "binary").contains(format)) {
      throw ErrorCode.INVALID_ARGUMENT.error(
          "COPY's format is text, csv or binary, not '%.40s'.", format);
    }
    SessionParameter.CLIENT_ENCODING.normalize(given.getOrDefault("encoding", "utf8"));
    boolean csv = format.equals("csv");
    String quote = given.getOrDefault("quote", "\"");
    return new CopyFormat(
        format.equals("binary"),
        csv,
        SessionParameter.flag("header", given.getOrDefault("header", "off")),
        csv
            && SessionParameter.flag(
                "escape_formulas", given.getOrDefault("escape_formulas", "on")),
        character("delimiter", given.getOrDefault("delimiter", csv ? "," : "\t")),
        given.getOrDefault("null", csv ? "" : "\\N"),
        character("quote", quote),
        character("escape", given.getOrDefault("escape", quote)),
        forceQuoted);
  }

  private static char character(String option, String value) {
    if (!value.matches("[\\p{ASCII}&&[^\\r\\n\\p{Alnum}]]")) {
      throw ErrorCode.INVALID_ARGUMENT.error(
          "COPY's %s must be one sign of ASCII, and no line break.", option);
    }
    return value.charAt(0);
  }
}
