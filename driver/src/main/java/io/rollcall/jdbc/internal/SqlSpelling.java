package io.rollcall.jdbc.internal;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The little that the driver has to know of SQL's spelling. */
final class SqlSpelling {
  private static final Pattern SKIPPED =
      Pattern.compile("\\s++|(?:--|//)[^\\r\\n]*+|/\\*(?s:.*?)\\*/");
  private static final Pattern WRITE =
      Pattern.compile("(?:insert|create|drop|alter)\\b", Pattern.CASE_INSENSITIVE);
  private static final Pattern NAME_PART =
      Pattern.compile("\\G(?:\"((?:[^\"]++|\"\")++)\"|`((?:[^`]++|``)++)`|([^.\"`]++))(\\.|\\z)");

  private SqlSpelling() {}

  /** A program's statement, which must be there and be text. */
  static String statement(String sql) throws SQLException {
    return Conversions.checkText(Errors.given(sql, "The statement"), "The statement");
  }

  /** Whether the statement is of a kind that changes tables or the catalog. */
  static boolean writes(String sql) {
    Matcher skipped = SKIPPED.matcher(sql);
    int start = 0;
    while (skipped.region(start, sql.length()).lookingAt()) {
      start = skipped.end();
    }
    return WRITE.matcher(sql).region(start, sql.length()).lookingAt();
  }

  static String identifier(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  static String literal(String text) {
    return '\'' + text.replace("'", "''") + '\'';
  }

  /** Quotes each part of a dotted name. A part that holds a dot or a quote comes quoted. */
  static String qualifiedName(String name) throws SQLException {
    List<String> parts = new ArrayList<>();
    Matcher part = NAME_PART.matcher(name);
    while (part.find()) {
      if (part.group(1) != null) {
        parts.add(identifier(part.group(1).replace("\"\"", "\"")));
      } else {
        parts.add(
            identifier(part.group(2) != null ? part.group(2).replace("``", "`") : part.group(3)));
      }
      if (part.group(4).isEmpty()) {
        return String.join(".", parts);
      }
    }
    throw Errors.invalid(
        "'"
            + name
            + "' is no table name; write [[catalog.]schema.]table, and quote a part that holds a dot or a quote.");
  }
}
